BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num));
INSERT INTO "alembic_version" VALUES('0013');
CREATE TABLE bars (
	scope INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	PRIMARY KEY (scope, player)
);
INSERT INTO "bars" VALUES(906875633672388608,302291877984468992);
CREATE TABLE challenges (
	pair INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (pair)
);
INSERT INTO "challenges" VALUES(70477199102139368,1.79999998605567193034e+09);
CREATE TABLE days (
	scope INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	date DATE NOT NULL, 
	ends_at DOUBLE NOT NULL, 
	secret TEXT NOT NULL, 
	preset TEXT, 
	PRIMARY KEY (scope)
);
INSERT INTO "days" VALUES(906875633668194304,1,'2027-01-15',1800057600.0,'7946',NULL);
INSERT INTO "days" VALUES(906875633672388608,1,'2027-01-15',1800057600.0,'4782',NULL);
INSERT INTO "days" VALUES(906875633676582912,1,'2027-01-15',1800057600.0,'6958',NULL);
CREATE TABLE erased_attempts (
	scope INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	who INTEGER NOT NULL, 
	PRIMARY KEY (scope, day, who)
);
CREATE TABLE erased_days (
	scope INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	solved BOOLEAN NOT NULL, 
	PRIMARY KEY (scope, day)
);
CREATE TABLE events (
	id INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "events" VALUES(1593536134837698560);
INSERT INTO "events" VALUES(1593536139682119680);
INSERT INTO "events" VALUES(1593536139719868417);
INSERT INTO "events" VALUES(1593536139828920320);
INSERT INTO "events" VALUES(1593536139858280448);
INSERT INTO "events" VALUES(1593536139900223489);
INSERT INTO "events" VALUES(1593536139946360832);
INSERT INTO "events" VALUES(1593536140013469696);
INSERT INTO "events" VALUES(1593536140038635521);
INSERT INTO "events" VALUES(1593536140097355777);
INSERT INTO "events" VALUES(1593536140156076032);
INSERT INTO "events" VALUES(1593536140185436161);
INSERT INTO "events" VALUES(1593536140248350720);
INSERT INTO "events" VALUES(1593536140281905152);
INSERT INTO "events" VALUES(1593536140307070977);
INSERT INTO "events" VALUES(1593536899488677888);
INSERT INTO "events" VALUES(1593536899543203840);
INSERT INTO "events" VALUES(1593536899593535488);
INSERT INTO "events" VALUES(1593536899673227264);
INSERT INTO "events" VALUES(1593536899710976000);
INSERT INTO "events" VALUES(1593536899744530433);
INSERT INTO "events" VALUES(1593536899794862080);
INSERT INTO "events" VALUES(1593536899824222208);
INSERT INTO "events" VALUES(1593536899849388033);
INSERT INTO "events" VALUES(1593536899878748161);
INSERT INTO "events" VALUES(1593537914266976256);
INSERT INTO "events" VALUES(1593537914300530689);
INSERT INTO "events" VALUES(1593537914334085120);
INSERT INTO "events" VALUES(1593537914376028160);
INSERT INTO "events" VALUES(1593537914396999681);
INSERT INTO "events" VALUES(1593537914422165505);
INSERT INTO "events" VALUES(1593537914468302848);
INSERT INTO "events" VALUES(1593537914493468672);
INSERT INTO "events" VALUES(1593537914661240832);
INSERT INTO "events" VALUES(1593537914694795264);
INSERT INTO "events" VALUES(1593537914837401600);
INSERT INTO "events" VALUES(1593537914908704768);
INSERT INTO "events" VALUES(1593537914933870593);
INSERT INTO "events" VALUES(1593537914959036417);
INSERT INTO "events" VALUES(1593537915000979457);
INSERT INTO "events" VALUES(1593537915042922496);
INSERT INTO "events" VALUES(1593537915076476929);
INSERT INTO "events" VALUES(1593539360194560000);
INSERT INTO "events" VALUES(1593539360249085952);
INSERT INTO "events" VALUES(1593539360291028993);
INSERT INTO "events" VALUES(1593539360362332160);
INSERT INTO "events" VALUES(1593539360416858112);
INSERT INTO "events" VALUES(1593539360521715713);
INSERT INTO "events" VALUES(1593539360580435968);
INSERT INTO "events" VALUES(1593539360668516352);
INSERT INTO "events" VALUES(1593539360702070784);
INSERT INTO "events" VALUES(1593539360739819521);
INSERT INTO "events" VALUES(1593539360781762560);
INSERT INTO "events" VALUES(1593539360811122689);
INSERT INTO "events" VALUES(1593539360865648640);
INSERT INTO "events" VALUES(1593539527966720000);
INSERT INTO "events" VALUES(1593539528012857344);
INSERT INTO "events" VALUES(1593539528038023168);
INSERT INTO "events" VALUES(1593539528092549120);
INSERT INTO "events" VALUES(1593539528130297857);
INSERT INTO "events" VALUES(1593539528155463681);
INSERT INTO "events" VALUES(1593539779637542912);
INSERT INTO "events" VALUES(1593539779662708737);
INSERT INTO "events" VALUES(1593539779692068864);
INSERT INTO "events" VALUES(1593539908813717504);
INSERT INTO "events" VALUES(1593539908847271937);
INSERT INTO "events" VALUES(1593539908876632064);
INSERT INTO "events" VALUES(1593539908914380800);
INSERT INTO "events" VALUES(1593539909006655488);
INSERT INTO "events" VALUES(1593539909048598528);
INSERT INTO "events" VALUES(1593539909090541568);
INSERT INTO "events" VALUES(1593539909124096000);
INSERT INTO "events" VALUES(1593539909178621952);
INSERT INTO "events" VALUES(1593539909237342208);
INSERT INTO "events" VALUES(1593539909287673856);
INSERT INTO "events" VALUES(1593540182223618048);
INSERT INTO "events" VALUES(1593540182248783872);
INSERT INTO "events" VALUES(1593540182273949696);
INSERT INTO "events" VALUES(1593540182315892736);
INSERT INTO "events" VALUES(1593540182341058560);
INSERT INTO "events" VALUES(1593540182378807296);
INSERT INTO "events" VALUES(1593540182403973120);
INSERT INTO "events" VALUES(1593540182433333248);
INSERT INTO "events" VALUES(1593540182471081984);
INSERT INTO "events" VALUES(1593540182504636416);
INSERT INTO "events" VALUES(1593540182521413633);
INSERT INTO "events" VALUES(1593540182559162368);
INSERT INTO "events" VALUES(1593540182575939584);
INSERT INTO "events" VALUES(1593540182584328193);
INSERT INTO "events" VALUES(1593540182601105409);
INSERT INTO "events" VALUES(1593540303099265024);
INSERT INTO "events" VALUES(1593540303132819456);
INSERT INTO "events" VALUES(1593540303187345408);
INSERT INTO "events" VALUES(1593540303208316929);
INSERT INTO "events" VALUES(1593540303254454272);
INSERT INTO "events" VALUES(1593540307503284224);
CREATE TABLE games (
	id INTEGER NOT NULL, 
	scope INTEGER NOT NULL, 
	shard_key INTEGER NOT NULL, 
	channel INTEGER, 
	owner INTEGER, 
	day INTEGER, 
	deadline DOUBLE, 
	ended_at DOUBLE, 
	news_at DOUBLE, 
	state TEXT NOT NULL, 
	remind_at DOUBLE, 
	messages TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES(1593536130723086337,906875633672388608,216216000002,604583755859886080,NULL,NULL,NULL,1.79999902010877799989e+09,NULL,'{"place":[906875633672388608,906875633672388608,604583755859886080,"en-US",true],"space":[4,"0123456789",false],"mode":"duel","limits":[12,3,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["1234","5678"],"players":[[302291877976080384,"Member 21",false,false,false,1105,105,null,"active",0,false,false,[],[],false,false,1799999020.0980747,[],[null,3]],[302291877980274688,"Member 22",false,false,false,895,-105,null,"active",0,false,false,[],[],false,false,1799999020.108778,[],[null,null]]],"moves":[[302291877976080384,"5678",4,0,1,0.057],[302291877980274688,"9012",0,2,1,0.068]],"times":[1799999020.0411007,1799999020.0411007,1799999200.0980747],"phase":"over","round":1,"plans":[],"day":null,"ending":"cracked","ended_at":1799999020.108778,"ended_by":null,"closes_at":1800000820.0411007,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"quiet":false}}',NULL,'[[1593536131083796480,"board",[1,"over",0],2,0]]');
INSERT INTO "games" VALUES(1593536131335454720,906875633672388608,216216000002,604583755859886080,NULL,NULL,NULL,1.79999902024008798595e+09,NULL,'{"place":[906875633672388608,906875633672388608,604583755859886080,"en-US",true],"space":[4,"0123456789",false],"mode":"duel","limits":[12,3,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["1234","5678"],"players":[[302291877980274688,"Member 22",false,false,false,1105,105,null,"active",0,false,false,[],[],false,false,1799999020.2304473,[],[null,3]],[302291877976080384,"Member 21",false,false,false,895,-105,null,"active",0,false,false,[],[],false,false,1799999020.240088,[],[null,null]]],"moves":[[302291877980274688,"5678",4,0,1,0.046],[302291877976080384,"9012",0,2,1,0.056]],"times":[1799999020.183999,1799999020.183999,1799999200.2304473],"phase":"over","round":1,"plans":[],"day":null,"ending":"cracked","ended_at":1799999020.240088,"ended_by":null,"closes_at":1800000820.183999,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"quiet":false}}',NULL,'[[1593536131612278784,"board",[1,"over",0],2,0]]');
INSERT INTO "games" VALUES(1593536131616473088,906875633672388608,216216000002,604583755859886080,NULL,NULL,NULL,1.79999902030562138554e+09,NULL,'{"place":[906875633672388608,906875633672388608,604583755859886080,"en-US",true],"space":[4,"0123456789",false],"mode":"duel","limits":[12,3,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["1234","5678"],"players":[[302291877984468992,"Member 23",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999020.297245,[],[null,3]],[302291877980274688,"Member 22",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999020.3056214,[],[null,null]]],"moves":[[302291877984468992,"5678",4,0,1,0.045],[302291877980274688,"9012",0,2,1,0.053]],"times":[1799999020.252291,1799999020.252291,1799999200.297245],"phase":"over","round":1,"plans":[],"day":null,"ending":"cracked","ended_at":1799999020.3056214,"ended_by":null,"closes_at":1800000820.252291,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":[302291877976080384,"Member 21",true],"extra":{"quiet":false}}',NULL,'[[1593536132086235136,"board",[1,"over",0],2,0]]');
INSERT INTO "games" VALUES(1593536132203675648,906875633919852544,216216000061,604583756031852544,NULL,NULL,1.80060382039970588684e+09,NULL,NULL,'{"place":[906875633919852544,906875633919852544,604583756031852544,"en-US",true],"space":[4,"0123456789",false],"mode":"open","limits":[100,null,1],"rival":null,"waits_to_end":false,"has_setter":true,"secrets":["1234"],"players":[[302291878143852544,"Member 61",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999020.389618,[],[null,null]],[302291878148046848,"Member 62",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999020.399706,[],[null,null]]],"moves":[[302291878148046848,"9012",0,2,1,0.01]],"times":[1799999020.389618,1799999020.389618,1800603820.399706],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"hinted":false}}',NULL,'[[1593536132274978816,"board",[1,"playing",0],1,0]]');
INSERT INTO "games" VALUES(1593536139682119680,604583755989909504,0,604583755989909504,NULL,NULL,NULL,1.79999920222782135007e+09,NULL,'{"place":[604583755989909504,null,604583755989909504,"en-US",false],"space":[4,"0123456789",false],"mode":"duel","limits":[12,3,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["1234","5678"],"players":[[302291878101909504,"Member 51",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999022.2278214,[],[null,null]],[302291878106103808,"Member 52",true,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999022.2163699,[],[null,null]]],"moves":[[302291878101909504,"9012",0,0,1,0.054]],"times":[1799999022.1734135,1799999022.1734135,1799999202.2278214],"phase":"over","round":1,"plans":[],"day":null,"ending":"time_up","ended_at":1799999202.2278214,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":"not_mentioned","past_pair_limit":false,"voided_by":null,"extra":{"quiet":false}}',NULL,'[[1593536899106996224,"board",[1,"over",0],1,0]]');
INSERT INTO "games" VALUES(1593536139946360832,906875633668194304,216216000001,NULL,302291877892194304,1,NULL,1.79999902225657725332e+09,NULL,'{"place":[906875633668194304,906875633668194304,604583755809554432,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["7946"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999022.2565773,[],[null,6]]],"moves":[[302291877892194304,"0123",0,0,1,0.012],[302291877892194304,"7946",4,0,1,0.019]],"times":[1799999022.2377825,1799999022.2377825,1800057600.0],"phase":"over","round":1,"plans":[],"day":1,"ending":"cracked","ended_at":1799999022.2565773,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"hinted":false,"date":"2027-01-15","posted":false,"answers":[]}}',NULL,NULL);
INSERT INTO "games" VALUES(1593536140097355777,906875633680777216,216216000004,604583755947966464,NULL,NULL,NULL,1.79999920316380071635e+09,NULL,'{"place":[906875633680777216,906875633680777216,604583755947966464,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["4809"],"players":[],"moves":[],"times":[1799999022.2711868,1799999022.2711868,1799999622.2711868],"phase":"over","round":1,"plans":[],"day":null,"ending":"finished","ended_at":1799999203.1638007,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"6104c211a916345750cd8c61276d1af6","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',NULL,'[[1593536899434151936,"board",[1,"over",0],0,0]]');
INSERT INTO "games" VALUES(1593536899488677888,906875633668194304,216216000001,604583755805360128,NULL,NULL,NULL,1.79999944532155299191e+09,NULL,'{"place":[906875633668194304,906875633668194304,604583755805360128,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,2],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["6204","2189"],"players":[],"moves":[],"times":[1799999203.3250532,1799999445.2206433,1800000045.2206433],"phase":"over","round":2,"plans":[],"day":null,"ending":"finished","ended_at":1799999445.321553,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"624e96be15dc3e7cda493353e7758cf2","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',NULL,'[[1593537914577354752,"board",[2,"over",0],0,0]]');
INSERT INTO "games" VALUES(1593537914661240832,906875633668194304,216216000001,604583755780194304,NULL,NULL,NULL,1.79999944537159824371e+09,NULL,'{"place":[906875633668194304,906875633668194304,604583755780194304,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["1470"],"players":[],"moves":[],"times":[1799999445.3607357,1799999445.3607357,1800000045.3607357],"phase":"over","round":1,"plans":[],"day":null,"ending":"stopped","ended_at":1799999445.3715982,"ended_by":[302291877913165824,"Olga",true],"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"4fc61a1043301efc1d2010bd3bf7844f","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',NULL,'[[1593537914761904128,"board",[1,"over",0],0,0]]');
INSERT INTO "games" VALUES(1593537914837401600,906875633668194304,216216000001,604583755780194304,NULL,NULL,1.80060424544465947152e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755780194304,"en-US",true],"space":[4,"0123456789",false],"mode":"open","limits":[100,null,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["9236"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999445.4256902,[],[null,null]],[302291877896388608,"Boris",false,false,true,null,null,null,"active",0,false,false,[],["[0,3,[\"rest_of_code\",[1,2],[],[[\"at_least\",\"2\",1,null],[\"at_least\",\"3\",1,null]],[],\"\",\"\",2,\"\"]]"],false,false,1799999445.465245,[],[null,null]],[302291877900582912,"Clara",false,false,false,null,null,null,"active",0,false,true,[],[],false,false,1799999445.4539025,[],[null,null]]],"moves":[[302291877892194304,"0123",0,2,1,0.022],[302291877896388608,"4567",0,1,1,0.032],[302291877900582912,"8901",0,1,1,0.041]],"times":[1799999445.4032843,1799999445.4032843,1800604245.4446595],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"hinted":true}}',NULL,'[[1593537915076476928,"board",[1,"playing",0],3,0],[1593537915131002880,"hint",[1,"playing",0],3,0]]');
INSERT INTO "games" VALUES(1593539360194560000,906875633668194304,216216000001,604583755784388608,NULL,NULL,1800000074.62282,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755784388608,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["8517"],"players":[],"moves":[],"times":[1799999790.0038872,1799999790.0038872,1800000390.0038872],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"bc37cd9b66e8c6fd96cfe99332da63dd","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',1.80000010605062484743e+09,'[[1593539360232308736,"board",[1,"playing",0],0,0],[1593540302335901696,"reminder",[1,"playing",0],0,1800000014.62282]]');
INSERT INTO "games" VALUES(1593539360580435968,906875633668194304,216216000001,604583755792777216,NULL,NULL,1.80000058600338363641e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755792777216,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,2],"rival":"normal","waits_to_end":false,"has_setter":false,"secrets":["8067","3724"],"players":[],"moves":[],"times":[1799999790.1065876,1799999986.0033836,1800000586.0033836],"phase":"playing","round":2,"plans":[["5074","7016","3067","2067","9067","8067"],["5743","5134","9735","3784","3724"]],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"07c98e8190c03ef9993ddc8336366040","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',NULL,'[[1593540182303309824,"board",[2,"playing",0],0,0]]');
INSERT INTO "games" VALUES(1593539527966720000,906875633668194304,216216000001,604583755796971520,NULL,NULL,1.80000004458469510084e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755796971520,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,2],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["5729","2074"],"players":[],"moves":[],"times":[1799999830.0017192,1799999830.0017192,1800000044.584695],"phase":"break","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"4f436bb1b4ee4e8e1d3a88b28b501469","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',NULL,'[[1593540302436564992,"board",[1,"break",0],0,0]]');
INSERT INTO "games" VALUES(1593539779662708737,906875633668194304,216216000001,NULL,302291877896388608,1,1800057600.0,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755809554432,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["7946"],"players":[[302291877896388608,"Boris",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999890.0171764,[],[null,null]]],"moves":[[302291877896388608,"0123",0,0,1,0.007]],"times":[1799999890.0099552,1799999890.0099552,1800057600.0],"phase":"playing","round":1,"plans":[],"day":1,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"hinted":false,"date":"2027-01-15","posted":false,"answers":[[1593540182504636416,true,1799999986.0691652],[1593540303132819456,true,1800000014.8342216]]}}',NULL,NULL);
INSERT INTO "games" VALUES(1593539908847271937,906875633676582912,216216000003,604583755906023424,NULL,NULL,1.80060472082024765009e+09,NULL,NULL,'{"place":[906875633676582912,906875633676582912,604583755906023424,"en-US",true],"space":[5,"ABCDEFGHIJKLMNOPQRSTUVWXYZ",false],"mode":"open","limits":[100,null,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["VISTA"],"players":[[302291878018023424,"Member 31",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999920.810887,[],[null,null]],[302291878022217728,"Member 32",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999920.8202477,[],[null,null]]],"moves":[[302291878022217728,"CARDS",0,2,1,0.009]],"times":[1799999920.810887,1799999920.810887,1800604720.8202477],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"hinted":false}}',NULL,'[[1593539908910186496,"board",[1,"playing",0],1,0]]');
INSERT INTO "games" VALUES(1593539908914380800,906875633676582912,216216000003,604583755910217728,NULL,NULL,1800000520.84279,NULL,NULL,'{"place":[906875633676582912,906875633676582912,604583755910217728,"en-US",true],"space":[4,"0123456789",false],"mode":"puzzle","limits":[3,10,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["9285"],"players":[],"moves":[],"times":[1799999920.84279,1799999920.84279,1800000520.84279],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false,"riddles":[[["9325",[2,1]],["4307",[0,0]],["5976",[0,2]],["7031",[0,0]],["7203",[1,0]]]]}}',NULL,'[[1593539909002461184,"board",[1,"playing",0],0,0]]');
INSERT INTO "games" VALUES(1593539909048598528,906875633676582912,216216000003,604583755914412032,NULL,NULL,1.80000010089155149462e+09,NULL,NULL,'{"place":[906875633676582912,906875633676582912,604583755914412032,"en-US",true],"space":[3,"123456789",false],"mode":"teams","limits":[12,3,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["361","346"],"players":[[302291878018023424,"Member 31",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999920.8915515,[],[null,null]],[302291878022217728,"Member 32",false,false,false,null,null,null,"warned",1800000014.5969253,false,false,[],[],false,false,1799999920.8714964,[],[null,null]]],"moves":[[302291878018023424,"361",3,0,1,0.011]],"times":[1799999920.8598404,1799999920.8808677,1800000100.8915515],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seats":[[0,false,1],[1,false,null]]}}',NULL,'[[1593540302239432704,"board",[1,"playing",2],1,1800000014.5969253]]');
INSERT INTO "games" VALUES(1593539909237342208,906875633680777216,216216000004,604583755947966464,NULL,NULL,1.80000052090562915807e+09,NULL,NULL,'{"place":[906875633680777216,906875633680777216,604583755947966464,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["6857"],"players":[],"moves":[],"times":[1799999920.9056292,1799999920.9056292,1800000520.9056292],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"8054a9355046d1e94d75e60fbf1208ab","rematch":true,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',NULL,'[[1593539909270896640,"board",[1,"playing",0],0,0]]');
INSERT INTO "games" VALUES(1593540182504636416,906875633668194304,216216000001,604583755801165824,NULL,NULL,1.80000016607940101619e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755801165824,"en-US",true],"space":[4,"0123456789",false],"mode":"duel","limits":[12,3,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["1234","5678"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999986.079401,[],[null,null]],[302291877896388608,"Boris",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999986.07585,[],[null,null]]],"moves":[[302291877892194304,"5687",2,2,1,0.024]],"times":[1799999986.055672,1799999986.055672,1800000166.079401],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"quiet":false}}',1.80000007607940101621e+09,'[[1593540182617882624,"board",[1,"playing",2],1,0]]');
INSERT INTO "games" VALUES(1593540303132819456,906875633668194304,216216000001,604583755788582912,NULL,NULL,1.80000003585937690736e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755788582912,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,60,1],"rival":null,"waits_to_end":true,"has_setter":false,"secrets":["8607"],"players":[],"moves":[],"times":[1800000014.8189082,1800000014.8189082,1800003614.8189082],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"e64824d7124c5ae461360b34f431f06c","rematch":false,"game_night":false,"role":null,"last_call":1800000035.859377,"interrupted":false}}',NULL,'[[1593540307532644352,"board",[1,"playing",0],0,0]]');
CREATE TABLE members (
	scope INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	mu DOUBLE, 
	sigma DOUBLE, 
	recount_at DOUBLE DEFAULT '0', 
	changes INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (scope, player)
);
INSERT INTO "members" VALUES(906875633672388608,302291877976080384,'Member 21',2.23646105068595026912e+01,8.06590141354368,1800576000.0,5);
INSERT INTO "members" VALUES(906875633672388608,302291877980274688,'Member 22',2.76321946209997761903e+01,7.82480499106735560843e+00,1800576000.0,9);
INSERT INTO "members" VALUES(906875633672388608,302291877984468992,'Member 23',NULL,NULL,NULL,4);
INSERT INTO "members" VALUES(906875633668194304,302291877892194304,'Anna',2.76353894931404973087e+01,8.06590141354368,1800576000.0,2);
INSERT INTO "members" VALUES(906875633680777216,302291878059966464,'Member 41',2.76353894931404973087e+01,8.06590141354368,1800576000.0,2);
INSERT INTO "members" VALUES(906875633680777216,302291878064160768,'Member 42',2.23646105068595026912e+01,8.06590141354368,NULL,2);
INSERT INTO "members" VALUES(604583755989909504,302291878101909504,'Member 51',NULL,NULL,1800576000.0,1);
INSERT INTO "members" VALUES(604583755989909504,302291878106103808,'Member 52',NULL,NULL,NULL,1);
INSERT INTO "members" VALUES(906875633668194304,302291877896388608,'Boris',25.0,8.06590141354368,NULL,1);
INSERT INTO "members" VALUES(906875633668194304,302291877900582912,'Clara',2.23646105068595026912e+01,8.06590141354368,NULL,1);
CREATE TABLE nights (
	id INTEGER NOT NULL, 
	scope INTEGER NOT NULL, 
	shard_key INTEGER NOT NULL, 
	channel INTEGER NOT NULL, 
	locale TEXT NOT NULL, 
	host INTEGER, 
	host_name TEXT, 
	mode TEXT NOT NULL, 
	preset TEXT NOT NULL, 
	rounds INTEGER NOT NULL, 
	minutes INTEGER, 
	starts_at DOUBLE NOT NULL, 
	role INTEGER, 
	may_open_thread BOOLEAN NOT NULL, 
	state TEXT NOT NULL, 
	due_at DOUBLE, 
	game INTEGER, 
	thread INTEGER, 
	locks TEXT, 
	first_at DOUBLE, 
	week INTEGER, 
	empty_nights INTEGER, 
	champion_game INTEGER, 
	message INTEGER, 
	outdated TEXT NOT NULL, 
	post_at DOUBLE, 
	tried BOOLEAN NOT NULL, 
	edit_at DOUBLE, 
	edited_at DOUBLE NOT NULL, 
	changes INTEGER NOT NULL, 
	drawn INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "nights" VALUES(1593536132274978817,906875633919852544,216216000061,604583756031852544,'en-US',302291878143852544,'Member 61','puzzle','classic',3,NULL,1800003620.0,NULL,1,'announced',1800003020.0,NULL,NULL,'[["1532",[["2847",[0,1]],["4506",[1,0]],["5128",[0,3]],["4139",[1,1]],["8906",[0,0]]]],["1763",[["7035",[0,2]],["4025",[0,0]],["2769",[2,0]],["3829",[0,1]]]],["5180",[["2367",[0,0]],["1897",[0,2]],["7608",[0,2]],["3197",[1,0]],["5819",[1,2]]]]]',1800003620.0,0,0,NULL,1593536134808338432,'[]',NULL,1,NULL,1.79999902216916775701e+09,2,2);
CREATE TABLE notes (
	game INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (game, player), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "notes" VALUES(1593537914837401600,302291877892194304,1,'4 is out
8 or 9? 🤔');
CREATE TABLE players (
	game INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	seat INTEGER, 
	status TEXT, 
	since DOUBLE, 
	summary TEXT, 
	moves TEXT, 
	sort_key TEXT, 
	PRIMARY KEY (game, player), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "players" VALUES(1593536130723086337,302291877976080384,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536130723086337,302291877980274688,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536131335454720,302291877980274688,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536131335454720,302291877976080384,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536131616473088,302291877984468992,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536131616473088,302291877980274688,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536131616473088,302291877976080384,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536132203675648,302291878143852544,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536132203675648,302291878148046848,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536139682119680,302291878101909504,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536139682119680,302291878106103808,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536139946360832,302291877892194304,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536140097355777,302291878059966464,0,'done',1.79999902229619359967e+09,'[302291878059966464,"Member 41",false,false,false,1105,105,null,"active",1799999022.2961936,false,false,[[2,true,0.01,4,0]],[],false,false,1799999022.2961936,["7018"],[null,6]]','[[302291878059966464,"0123",0,2,1,0.015],[302291878059966464,"7018",4,0,1,0.025]]','00002000000010');
INSERT INTO "players" VALUES(1593536140097355777,302291878064160768,1,'done',1.7999990223219594956e+09,'[302291878064160768,"Member 42",false,false,false,895,-105,null,"active",1799999022.3219595,false,false,[[3,true,0.014,4,0]],[],false,false,1799999022.3219595,["4763"],[null,6]]','[[302291878064160768,"0123",1,0,1,0.037],[302291878064160768,"0124",0,1,1,0.044],[302291878064160768,"4763",4,0,1,0.051]]','00003000000014');
INSERT INTO "players" VALUES(1593536899488677888,302291877892194304,0,'done',1.79999944528221964834e+09,'[302291877892194304,"Anna",false,false,false,1105,105,null,"active",1799999445.2822196,false,false,[[2,true,0.012,4,0],[3,true,0.014,4,0]],[],false,false,1799999445.2822196,["8190","4359"],[2,5]]','[[302291877892194304,"0123",1,1,1,0.017],[302291877892194304,"8190",4,0,1,0.029],[302291877892194304,"0123",0,1,2,0.048],[302291877892194304,"0124",0,1,2,0.056],[302291877892194304,"4359",4,0,2,0.062]]','00005000000026');
INSERT INTO "players" VALUES(1593536899488677888,302291877896388608,1,'done',1.79999944530342721946e+09,'[302291877896388608,"Boris",false,false,false,1000,0,null,"active",1799999445.3034272,false,false,[[3,true,0.016,4,0],[3,true,0.011,4,0]],[],false,false,1799999445.3034272,["9057","3519"],[3,6]]','[[302291877896388608,"0123",0,1,1,0.045],[302291877896388608,"0124",0,1,1,0.053],[302291877896388608,"9057",4,0,1,0.061],[302291877896388608,"0123",0,2,2,0.072],[302291877896388608,"0124",0,1,2,0.077],[302291877896388608,"3519",4,0,2,0.083]]','00006000000027');
INSERT INTO "players" VALUES(1593536899488677888,302291877900582912,2,'done',1.79999944532155299191e+09,'[302291877900582912,"Clara",false,false,false,895,-105,null,"active",1799999445.321553,false,false,[[4,true,0.021,4,0],[2,true,0.007,4,0]],[],false,false,1799999445.321553,["2645","7124"],[4,5]]','[[302291877900582912,"0123",0,1,1,0.072],[302291877900582912,"0124",0,2,1,0.079],[302291877900582912,"0125",1,1,1,0.086],[302291877900582912,"2645",4,0,1,0.093],[302291877900582912,"0123",2,0,2,0.094],[302291877900582912,"7124",4,0,2,0.101]]','00006000000028');
INSERT INTO "players" VALUES(1593537914661240832,302291877892194304,0,'absent',0.0,'[302291877892194304,"Anna",false,false,false,null,null,null,"hosting",0,false,false,[],[],false,false,1799999445.3607357,["8601"],[null,null]]',NULL,NULL);
INSERT INTO "players" VALUES(1593537914661240832,302291877913165824,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593537914837401600,302291877892194304,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593537914837401600,302291877896388608,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593537914837401600,302291877900582912,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539360194560000,302291877892194304,0,'done',1.79999979002842116354e+09,'[302291877892194304,"Anna",false,false,false,null,null,null,"active",1799999790.0284212,false,false,[[2,true,0.01,4,0]],[],false,false,1799999790.0284212,["4825"],[2,5]]','[[302291877892194304,"0123",1,0,1,0.015],[302291877892194304,"4825",4,0,1,0.025]]','00002000000010');
INSERT INTO "players" VALUES(1593539360194560000,302291877900582912,1,'absent',1.79999992001266264913e+09,'[302291877900582912,"Clara",false,false,false,null,null,null,"away",1799999920.0126626,false,false,[[1,false,0,1,1]],[],false,false,1799999790.0428684,["6513"],[null,null]]','[[302291877900582912,"0123",1,1,1,0.039]]','10088000000001');
INSERT INTO "players" VALUES(1593539360194560000,-1,2,'gone',1.79999979005536127089e+09,'[-1,"",true,false,false,null,null,32563,"active",1799999790.0553613,false,false,[[1,false,0,1,1]],[],false,false,1799999790.0553613,["0739"],[null,null]]','[[-1,"0123",1,1,1,0.051]]','10288000000001');
INSERT INTO "players" VALUES(1593539360580435968,302291877892194304,0,'thinking',1.79999998601877975461e+09,'[302291877892194304,"Anna",false,false,false,null,null,null,"active",1799999986.0187798,false,false,[[2,true,0.008,4,0],[2,false,0.007,0,1]],[],false,false,1799999986.0187798,["6904","8037"],[null,null]]','[[302291877892194304,"0123",0,1,1,0.036],[302291877892194304,"6904",4,0,1,0.044],[302291877892194304,"0123",0,2,2,0.008],[302291877892194304,"0124",0,1,2,0.015]]','00015000600008');
INSERT INTO "players" VALUES(1593539360580435968,0,1,'absent',0.0,'[0,"",false,false,false,null,null,null,"active",0,false,false,[[6,true,195.528,4,0],[2,false,0.007,1,1]],[],false,false,0,[],[null,null]]','[[0,"5074",1,1,1,0.01],[0,"7016",1,2,1,0.02],[0,"3067",3,0,1,0.027],[0,"2067",3,0,1,195.538],[0,"9067",3,0,1,195.538],[0,"8067",4,0,1,195.538],[0,"5743",1,2,2,0.008],[0,"5134",1,1,2,0.015]]','00019999999000');
INSERT INTO "players" VALUES(1593539360580435968,302291877896388608,2,'thinking',1.79999979013358831405e+09,'[302291877896388608,"Boris",false,false,false,null,null,null,"active",1799999790.1335883,false,false,[[3,true,0.017,4,0]],[],false,false,1799999985.996763,["2760","5097"],[null,null]]','[[302291877896388608,"0123",0,2,1,0.01],[302291877896388608,"0124",0,2,1,0.02],[302291877896388608,"2760",4,0,1,0.027]]','00016000600017');
INSERT INTO "players" VALUES(1593539360580435968,302291877900582912,3,'gone',1.79999979016258192061e+09,'[302291877900582912,"Clara",false,true,false,null,null,null,"active",1799999790.162582,false,false,[[1,true,0,4,0]],[],false,false,1799999986.0319996,["1829","3746"],[null,null]]','[[302291877900582912,"1829",4,0,1,0.056]]','11199000000000');
INSERT INTO "players" VALUES(1593539527966720000,302291877892194304,0,'done',1.79999983002228641513e+09,'[302291877892194304,"Anna",false,false,false,null,null,null,"active",1799999830.0222864,true,false,[[2,true,0.009,4,0]],[],false,false,1800000014.8104348,["2359","6109"],[2,6]]','[[302291877892194304,"0123",0,2,1,0.012],[302291877892194304,"2359",4,0,1,0.021]]','00002000000009');
INSERT INTO "players" VALUES(1593539527966720000,302291877896388608,1,'done',1.79999983004752326016e+09,'[302291877896388608,"Boris",false,false,false,null,null,null,"active",1799999830.0475233,false,false,[[3,true,0.015,4,0]],[],false,false,1799999830.0475233,["5082","3548"],[3,5]]','[[302291877896388608,"0123",0,2,1,0.031],[302291877896388608,"0124",0,2,1,0.04],[302291877896388608,"5082",4,0,1,0.046]]','00003000000015');
INSERT INTO "players" VALUES(1593539360194560000,302291877896388608,3,'warned',1800000014.62282,'[302291877896388608,"Boris",false,false,false,null,null,null,"warned",1800000014.62282,false,false,[[1,false,0,0,3]],[],false,false,1799999890.0049624,["2316"],[null,null]]','[[302291877896388608,"0123",0,3,1,100.001]]','10096000000001');
INSERT INTO "players" VALUES(1593539779662708737,302291877896388608,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539908847271937,302291878018023424,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539908847271937,302291878022217728,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539908914380800,302291878018023424,0,'absent',0.0,'[302291878018023424,"Member 31",false,false,false,null,null,null,"hosting",0,false,false,[],[],false,false,1799999920.84279,[],[null,null]]',NULL,NULL);
INSERT INTO "players" VALUES(1593539908914380800,302291878022217728,1,'thinking',1.79999992085249829287e+09,'[302291878022217728,"Member 32",false,false,false,null,null,null,"active",1799999920.8524983,false,false,[[1,false,0.01,0,0]],[],false,false,1799999920.8524983,[],[null,null]]','[[302291878022217728,"0123",0,1,1,0.01]]','10099000000001');
INSERT INTO "players" VALUES(1593539909048598528,302291878018023424,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539909048598528,302291878022217728,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539909237342208,302291878059966464,0,'thinking',1.79999992091663646703e+09,'[302291878059966464,"Member 41",false,false,false,null,null,null,"active",1799999920.9166365,false,false,[[1,false,0,2,0]],[],false,false,1799999920.9166365,["4823"],[null,null]]','[[302291878059966464,"0123",2,0,1,0.011]]','10079000000001');
INSERT INTO "players" VALUES(1593539909237342208,302291878064160768,1,'expected',0.0,'[302291878064160768,"Member 42",false,false,false,null,null,null,"expected",0,false,false,[],[],false,false,0,["0275"],[null,null]]',NULL,NULL);
INSERT INTO "players" VALUES(1593539360580435968,302291877904777216,4,'thinking',1.79999998602626585953e+09,'[302291877904777216,"Dev",false,false,false,null,null,null,"active",1799999986.0262659,false,false,[[0,false,0,0,0],[1,false,0,1,1]],[],false,false,1799999986.0262659,["8510","4713"],[null,null]]','[[302291877904777216,"0123",1,1,2,0.023]]','10088000000001');
INSERT INTO "players" VALUES(1593539360194560000,302291877904777216,4,'thinking',1.79999998605062484736e+09,'[302291877904777216,"Dev",false,false,true,null,null,null,"active",1799999986.0506248,false,false,[[1,false,0,0,1]],["[0,1,[\"rest_of_code\",[0],[],[[\"exactly\",\"456789\",3,null]],[],\"\",\"\",1,\"\"]]"],false,false,1799999986.0506248,["2679"],[null,null]]','[[302291877904777216,"0123",0,1,1,196.035]]','10098000000001');
INSERT INTO "players" VALUES(1593540182504636416,302291877892194304,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593540182504636416,302291877896388608,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593540303132819456,302291877892194304,0,'absent',0.0,'[302291877892194304,"Anna",false,false,false,null,null,null,"hosting",0,false,false,[],[],false,false,1800000015.859377,["1347"],[null,null]]',NULL,NULL);
INSERT INTO "players" VALUES(1593540303132819456,302291877896388608,1,'done',1.80000001484604811672e+09,'[302291877896388608,"Boris",false,false,false,null,null,null,"active",1800000014.846048,false,false,[[2,true,0.009,4,0]],[],false,false,1800000014.846048,["1473"],[3,5]]','[[302291877896388608,"0123",1,1,1,0.018],[302291877896388608,"1473",4,0,1,0.027]]','00002000000009');
CREATE TABLE podiums (
	scope INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	season INTEGER NOT NULL, 
	board TEXT NOT NULL, 
	place INTEGER NOT NULL, 
	score INTEGER NOT NULL, 
	guesses INTEGER NOT NULL, 
	provisional BOOLEAN NOT NULL, 
	PRIMARY KEY (scope, player, season), 
	FOREIGN KEY(scope, player) REFERENCES members (scope, player) ON DELETE CASCADE
);
INSERT INTO "podiums" VALUES(906875633672388608,302291877976080384,1,'rating',1,1105,0,1);
INSERT INTO "podiums" VALUES(906875633672388608,302291877980274688,1,'rating',2,895,0,1);
CREATE TABLE posts (
	scope INTEGER NOT NULL, 
	shard_key INTEGER NOT NULL, 
	channel INTEGER, 
	locale TEXT NOT NULL, 
	role INTEGER, 
	role_is_open BOOLEAN NOT NULL, 
	day INTEGER NOT NULL, 
	played INTEGER NOT NULL, 
	due_at DOUBLE, 
	tried_at DOUBLE, 
	refused BOOLEAN NOT NULL, 
	draft INTEGER, 
	draft_channel INTEGER, 
	draft_day INTEGER, 
	asked_at DOUBLE, 
	PRIMARY KEY (scope)
);
INSERT INTO "posts" VALUES(906875633672388608,216216000002,604583755859886080,'en-US',NULL,0,0,1,1800079200.0,NULL,0,NULL,NULL,NULL,NULL);
CREATE TABLE rated_pairs (
	pair INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (pair)
);
INSERT INTO "rated_pairs" VALUES(30329052165599429,2,1.79999902010877799989e+09);
INSERT INTO "rated_pairs" VALUES(34524739868202506,1,1.79999920316380071635e+09);
INSERT INTO "rated_pairs" VALUES(47062941562759479,2,1.79999902010877799989e+09);
INSERT INTO "rated_pairs" VALUES(56511713730369634,1,1.79999902030562138554e+09);
INSERT INTO "rated_pairs" VALUES(67269466803257874,1,1.79999902030562138554e+09);
INSERT INTO "rated_pairs" VALUES(68093849687848104,1,1.79999920316380071635e+09);
INSERT INTO "rated_pairs" VALUES(68783428391714010,1,1.79999920222782135007e+09);
CREATE TABLE reminded (
	scope INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	PRIMARY KEY (scope, player)
);
CREATE TABLE results (
	game INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	scope INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	day INTEGER, 
	preset TEXT, 
	won BOOLEAN NOT NULL, 
	guesses INTEGER NOT NULL, 
	solves TEXT NOT NULL, 
	alone BOOLEAN DEFAULT 0 NOT NULL, 
	hinted BOOLEAN DEFAULT 0 NOT NULL, 
	opponents INTEGER, 
	rating_change INTEGER, 
	past_pair_limit BOOLEAN DEFAULT 0 NOT NULL, 
	season INTEGER DEFAULT '1' NOT NULL, 
	PRIMARY KEY (game, player), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES(1593536130723086337,302291877976080384,906875633672388608,1.79999902010877799989e+09,NULL,'classic',1,1,'1',0,0,1,105,0,1);
INSERT INTO "results" VALUES(1593536130723086337,302291877980274688,906875633672388608,1.79999902010877799989e+09,NULL,'classic',0,0,'',0,0,1,-105,0,1);
INSERT INTO "results" VALUES(1593536131335454720,302291877980274688,906875633672388608,1.79999902024008798595e+09,NULL,'classic',1,1,'1',0,0,1,105,0,2);
INSERT INTO "results" VALUES(1593536131335454720,302291877976080384,906875633672388608,1.79999902024008798595e+09,NULL,'classic',0,0,'',0,0,1,-105,0,2);
INSERT INTO "results" VALUES(1593536139946360832,302291877892194304,906875633668194304,1.79999902223778247833e+09,1,'classic',1,2,'2',1,0,NULL,NULL,0,1);
INSERT INTO "results" VALUES(1593536139682119680,302291878101909504,604583755989909504,1.79999920222782135007e+09,NULL,'classic',1,0,'',0,0,NULL,NULL,0,1);
INSERT INTO "results" VALUES(1593536139682119680,302291878106103808,604583755989909504,1.79999920222782135007e+09,NULL,'classic',0,0,'',0,0,NULL,NULL,0,1);
INSERT INTO "results" VALUES(1593536140097355777,302291878059966464,906875633680777216,1.79999920316380071635e+09,NULL,'classic',1,2,'2',0,0,1,105,0,1);
INSERT INTO "results" VALUES(1593536140097355777,302291878064160768,906875633680777216,1.79999920316380071635e+09,NULL,'classic',0,3,'3',0,0,1,-105,0,1);
INSERT INTO "results" VALUES(1593536899488677888,302291877892194304,906875633668194304,1.79999944532155299191e+09,NULL,'classic',1,5,'2 3',0,0,2,105,0,1);
INSERT INTO "results" VALUES(1593536899488677888,302291877896388608,906875633668194304,1.79999944532155299191e+09,NULL,'classic',0,6,'3 3',0,0,2,0,0,1);
INSERT INTO "results" VALUES(1593536899488677888,302291877900582912,906875633668194304,1.79999944532155299191e+09,NULL,'classic',0,6,'4 2',0,0,2,-105,0,1);
CREATE TABLE seasons (
	scope INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	began_at DOUBLE NOT NULL, 
	channel INTEGER NOT NULL, 
	locale TEXT NOT NULL, 
	shard_key INTEGER NOT NULL, 
	post_at DOUBLE, 
	PRIMARY KEY (scope)
);
INSERT INTO "seasons" VALUES(906875633672388608,2,1.79999902014752078058e+09,604583755859886080,'en-US',216216000002,NULL);
CREATE TABLE servers (
	id INTEGER NOT NULL, 
	shard_key INTEGER NOT NULL, 
	removed_at DOUBLE, 
	PRIMARY KEY (id)
);
CREATE TABLE settings (
	scope INTEGER NOT NULL, 
	timezone TEXT, 
	preset TEXT, 
	language TEXT, 
	max_minutes INTEGER, 
	daily_preset TEXT, 
	daily_hour INTEGER, 
	PRIMARY KEY (scope)
);
INSERT INTO "settings" VALUES(906875633668194304,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "settings" VALUES(906875633672388608,NULL,NULL,NULL,30,NULL,6);
INSERT INTO "settings" VALUES(906875633676582912,NULL,NULL,NULL,NULL,'words',NULL);
INSERT INTO "settings" VALUES(906875633919852544,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE side_games (
	scope INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	game INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (scope, player)
);
CREATE TABLE sign_ups (
	night INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	scope INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (night, player), 
	FOREIGN KEY(night) REFERENCES nights (id) ON DELETE CASCADE
);
INSERT INTO "sign_ups" VALUES(1593536132274978817,302291878148046848,906875633919852544,'Member 62',1.79999902102889871593e+09);
CREATE TABLE standings (
	scope INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	board TEXT NOT NULL, 
	score INTEGER NOT NULL, 
	guesses INTEGER NOT NULL, 
	sort_key BIGINT NOT NULL, 
	provisional BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (scope, player, board), 
	FOREIGN KEY(scope, player) REFERENCES members (scope, player) ON DELETE CASCADE
);
INSERT INTO "standings" VALUES(906875633672388608,302291877976080384,'wins.all',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633672388608,302291877976080384,'wins.week',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633672388608,302291877976080384,'wins.month',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633672388608,302291877976080384,'rating.2',895,0,4611682174431657984,1);
INSERT INTO "standings" VALUES(906875633672388608,302291877980274688,'wins.all',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633672388608,302291877980274688,'wins.2',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633672388608,302291877980274688,'wins.week',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633672388608,302291877980274688,'wins.month',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633672388608,302291877980274688,'rating.2',1105,0,4611681272488525824,1);
INSERT INTO "standings" VALUES(906875633680777216,302291878059966464,'wins.all',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633680777216,302291878059966464,'wins.1',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633680777216,302291878059966464,'wins.week',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633680777216,302291878059966464,'wins.month',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633680777216,302291878059966464,'rating.1',1105,0,4611681272488525824,1);
INSERT INTO "standings" VALUES(906875633680777216,302291878064160768,'rating.1',895,0,4611682174431657984,1);
INSERT INTO "standings" VALUES(604583755989909504,302291878101909504,'wins.all',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(604583755989909504,302291878101909504,'wins.1',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(604583755989909504,302291878101909504,'wins.week',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(604583755989909504,302291878101909504,'wins.month',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633668194304,302291877892194304,'wins.all',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633668194304,302291877892194304,'daily.all',1,2,-4294967294,0);
INSERT INTO "standings" VALUES(906875633668194304,302291877892194304,'wins.1',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633668194304,302291877892194304,'daily.1',1,2,-4294967294,0);
INSERT INTO "standings" VALUES(906875633668194304,302291877892194304,'wins.week',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633668194304,302291877892194304,'daily.week',1,2,-4294967294,0);
INSERT INTO "standings" VALUES(906875633668194304,302291877892194304,'wins.month',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633668194304,302291877892194304,'daily.month',1,2,-4294967294,0);
INSERT INTO "standings" VALUES(906875633668194304,302291877892194304,'rating.1',1105,0,4611681272488525824,1);
INSERT INTO "standings" VALUES(906875633668194304,302291877896388608,'rating.1',1000,0,4611681723460091904,1);
INSERT INTO "standings" VALUES(906875633668194304,302291877900582912,'rating.1',895,0,4611682174431657984,1);
CREATE TABLE uptime (
	shards INTEGER NOT NULL, 
	shard INTEGER NOT NULL, 
	since DOUBLE NOT NULL, 
	until DOUBLE NOT NULL, 
	PRIMARY KEY (shards, shard, since)
);
INSERT INTO "uptime" VALUES(1,0,1.79999902000100016593e+09,1.79999998565408849716e+09);
CREATE TABLE used_codes (
	scope INTEGER NOT NULL, 
	preset TEXT NOT NULL, 
	code TEXT NOT NULL, 
	PRIMARY KEY (scope, preset, code)
);
INSERT INTO "used_codes" VALUES(906875633672388608,'classic','4782');
INSERT INTO "used_codes" VALUES(906875633668194304,'classic','7946');
INSERT INTO "used_codes" VALUES(906875633676582912,'classic','6958');
CREATE TABLE welcomes (
	scope INTEGER NOT NULL, 
	shard_key INTEGER NOT NULL, 
	joined_at DOUBLE NOT NULL, 
	channel INTEGER, 
	locale TEXT NOT NULL, 
	due_at DOUBLE, 
	PRIMARY KEY (scope)
);
CREATE INDEX open_daily_boards ON games (scope, day) WHERE day IS NOT NULL AND ended_at IS NULL;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE UNIQUE INDEX one_live_game ON games (channel) WHERE ended_at IS NULL;
CREATE INDEX games_with_news ON games (news_at, channel) WHERE news_at IS NOT NULL;
CREATE INDEX daily_boards_by_owner ON games (owner, ended_at) WHERE owner IS NOT NULL;
CREATE UNIQUE INDEX one_daily_attempt ON games (scope, owner, day);
CREATE INDEX games_with_reminders ON games (remind_at) WHERE remind_at IS NOT NULL;
CREATE INDEX games_by_channel ON games (channel, ended_at);
CREATE INDEX members_to_recount ON members (recount_at) WHERE recount_at IS NOT NULL;
CREATE INDEX members_to_recount_by_scope ON members (scope, recount_at) WHERE recount_at IS NOT NULL;
CREATE INDEX members_by_player ON members (player);
CREATE INDEX seasons_to_post ON seasons (post_at) WHERE post_at IS NOT NULL;
CREATE INDEX bars_by_player ON bars (player);
CREATE INDEX reminded_by_player ON reminded (player);
CREATE INDEX side_games_by_player ON side_games (player);
CREATE INDEX posts_due ON posts (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX posts_with_drafts ON posts (draft) WHERE draft IS NOT NULL;
CREATE INDEX nights_to_edit ON nights (edit_at) WHERE edit_at IS NOT NULL;
CREATE INDEX nights_by_scope ON nights (scope);
CREATE INDEX nights_due ON nights (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX nights_to_post ON nights (post_at) WHERE post_at IS NOT NULL;
CREATE INDEX nights_by_host ON nights (host);
CREATE INDEX nights_by_state ON nights (state, mode);
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;
CREATE INDEX rated_pairs_by_time ON rated_pairs (at);
CREATE INDEX players_by_player ON players (player);
CREATE INDEX notes_by_player ON notes (player);
CREATE INDEX results_by_player ON results (player, scope);
CREATE INDEX results_by_time ON results (scope, at);
CREATE INDEX results_by_day ON results (scope, day) WHERE day IS NOT NULL;
CREATE INDEX standings_in_order ON standings (scope, board, sort_key, player);
CREATE INDEX sign_ups_by_player ON sign_ups (player);
COMMIT;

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
INSERT INTO "challenges" VALUES(70477199102139368,1799999986.07178);
CREATE TABLE days (
	scope INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	date DATE NOT NULL, 
	ends_at DOUBLE NOT NULL, 
	secret TEXT NOT NULL, 
	preset TEXT, 
	PRIMARY KEY (scope)
);
INSERT INTO "days" VALUES(906875633668194304,1,'2027-01-15',1800057600.0,'3579',NULL);
INSERT INTO "days" VALUES(906875633672388608,1,'2027-01-15',1800057600.0,'1328',NULL);
INSERT INTO "days" VALUES(906875633676582912,1,'2027-01-15',1800057600.0,'2890',NULL);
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
INSERT INTO "events" VALUES(1593536134841892864);
INSERT INTO "events" VALUES(1593536143389884416);
INSERT INTO "events" VALUES(1593536143415050241);
INSERT INTO "events" VALUES(1593536143494742016);
INSERT INTO "events" VALUES(1593536143511519233);
INSERT INTO "events" VALUES(1593536143545073664);
INSERT INTO "events" VALUES(1593536143574433793);
INSERT INTO "events" VALUES(1593536143624765440);
INSERT INTO "events" VALUES(1593536143645736961);
INSERT INTO "events" VALUES(1593536143696068608);
INSERT INTO "events" VALUES(1593536143733817344);
INSERT INTO "events" VALUES(1593536143771566081);
INSERT INTO "events" VALUES(1593536143826092032);
INSERT INTO "events" VALUES(1593536143847063553);
INSERT INTO "events" VALUES(1593536143868035073);
INSERT INTO "events" VALUES(1593536903016087552);
INSERT INTO "events" VALUES(1593536903070613504);
INSERT INTO "events" VALUES(1593536903099973632);
INSERT INTO "events" VALUES(1593536903154499584);
INSERT INTO "events" VALUES(1593536903183859712);
INSERT INTO "events" VALUES(1593536903209025536);
INSERT INTO "events" VALUES(1593536903250968576);
INSERT INTO "events" VALUES(1593536903276134401);
INSERT INTO "events" VALUES(1593536903301300225);
INSERT INTO "events" VALUES(1593536903322271745);
INSERT INTO "events" VALUES(1593537917920215040);
INSERT INTO "events" VALUES(1593537917949575168);
INSERT INTO "events" VALUES(1593537917978935296);
INSERT INTO "events" VALUES(1593537918012489728);
INSERT INTO "events" VALUES(1593537918037655553);
INSERT INTO "events" VALUES(1593537918062821376);
INSERT INTO "events" VALUES(1593537918100570112);
INSERT INTO "events" VALUES(1593537918121541633);
INSERT INTO "events" VALUES(1593537918268342272);
INSERT INTO "events" VALUES(1593537918293508097);
INSERT INTO "events" VALUES(1593537918427725824);
INSERT INTO "events" VALUES(1593537918494834688);
INSERT INTO "events" VALUES(1593537918520000513);
INSERT INTO "events" VALUES(1593537918545166337);
INSERT INTO "events" VALUES(1593537918582915072);
INSERT INTO "events" VALUES(1593537918620663809);
INSERT INTO "events" VALUES(1593537918658412544);
INSERT INTO "events" VALUES(1593539360194560000);
INSERT INTO "events" VALUES(1593539360244891648);
INSERT INTO "events" VALUES(1593539360282640384);
INSERT INTO "events" VALUES(1593539360341360640);
INSERT INTO "events" VALUES(1593539360383303680);
INSERT INTO "events" VALUES(1593539360488161281);
INSERT INTO "events" VALUES(1593539360567853056);
INSERT INTO "events" VALUES(1593539360660127744);
INSERT INTO "events" VALUES(1593539360697876481);
INSERT INTO "events" VALUES(1593539360739819521);
INSERT INTO "events" VALUES(1593539360781762560);
INSERT INTO "events" VALUES(1593539360811122688);
INSERT INTO "events" VALUES(1593539360853065728);
INSERT INTO "events" VALUES(1593539527966720000);
INSERT INTO "events" VALUES(1593539527996080128);
INSERT INTO "events" VALUES(1593539528025440257);
INSERT INTO "events" VALUES(1593539528079966208);
INSERT INTO "events" VALUES(1593539528109326337);
INSERT INTO "events" VALUES(1593539528134492161);
INSERT INTO "events" VALUES(1593539779637542912);
INSERT INTO "events" VALUES(1593539779666903041);
INSERT INTO "events" VALUES(1593539779708846080);
INSERT INTO "events" VALUES(1593539908822106112);
INSERT INTO "events" VALUES(1593539908847271937);
INSERT INTO "events" VALUES(1593539908872437761);
INSERT INTO "events" VALUES(1593539908901797889);
INSERT INTO "events" VALUES(1593539908989878272);
INSERT INTO "events" VALUES(1593539909027627009);
INSERT INTO "events" VALUES(1593539909069570049);
INSERT INTO "events" VALUES(1593539909103124480);
INSERT INTO "events" VALUES(1593539909149261824);
INSERT INTO "events" VALUES(1593539909283479552);
INSERT INTO "events" VALUES(1593539909338005504);
INSERT INTO "events" VALUES(1593540182148120576);
INSERT INTO "events" VALUES(1593540182185869312);
INSERT INTO "events" VALUES(1593540182236200960);
INSERT INTO "events" VALUES(1593540182294921216);
INSERT INTO "events" VALUES(1593540182328475649);
INSERT INTO "events" VALUES(1593540182383001600);
INSERT INTO "events" VALUES(1593540182412361728);
INSERT INTO "events" VALUES(1593540182450110464);
INSERT INTO "events" VALUES(1593540182508830720);
INSERT INTO "events" VALUES(1593540182567550976);
INSERT INTO "events" VALUES(1593540182601105408);
INSERT INTO "events" VALUES(1593540182668214272);
INSERT INTO "events" VALUES(1593540182693380096);
INSERT INTO "events" VALUES(1593540182714351617);
INSERT INTO "events" VALUES(1593540182743711745);
INSERT INTO "events" VALUES(1593540302923104256);
INSERT INTO "events" VALUES(1593540302956658688);
INSERT INTO "events" VALUES(1593540303015378944);
INSERT INTO "events" VALUES(1593540303040544768);
INSERT INTO "events" VALUES(1593540303090876416);
INSERT INTO "events" VALUES(1593540307356483584);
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
INSERT INTO "games" VALUES(1593536130693726209,906875633672388608,216216000002,604583755859886080,NULL,NULL,NULL,1.7999990200808448791e+09,NULL,'{"place":[906875633672388608,906875633672388608,604583755859886080,"en-US",true],"space":[4,"0123456789",false],"mode":"duel","limits":[12,3,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["1234","5678"],"players":[[302291877976080384,"Member 21",false,false,false,1105,105,null,"active",0,false,false,[],[],false,false,1799999020.072032,[],[null,3]],[302291877980274688,"Member 22",false,false,false,895,-105,null,"active",0,false,false,[],[],false,false,1799999020.0808449,[],[null,null]]],"moves":[[302291877976080384,"5678",4,0,1,0.041],[302291877980274688,"9012",0,2,1,0.049]],"times":[1799999020.031433,1799999020.031433,1799999200.072032],"phase":"over","round":1,"plans":[],"day":null,"ending":"cracked","ended_at":1799999020.0808449,"ended_by":null,"closes_at":1800000820.031433,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"quiet":false}}',NULL,'[[1593536130949578752,"board",[1,"over",0],2,0]]');
INSERT INTO "games" VALUES(1593536131134128128,906875633672388608,216216000002,604583755859886080,NULL,NULL,NULL,1.79999902016984605792e+09,NULL,'{"place":[906875633672388608,906875633672388608,604583755859886080,"en-US",true],"space":[4,"0123456789",false],"mode":"duel","limits":[12,3,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["1234","5678"],"players":[[302291877980274688,"Member 22",false,false,false,1105,105,null,"active",0,false,false,[],[],false,false,1799999020.1632075,[],[null,3]],[302291877976080384,"Member 21",false,false,false,895,-105,null,"active",0,false,false,[],[],false,false,1799999020.169846,[],[null,null]]],"moves":[[302291877980274688,"5678",4,0,1,0.029],[302291877976080384,"9012",0,2,1,0.035]],"times":[1799999020.1344194,1799999020.1344194,1799999200.1632075],"phase":"over","round":1,"plans":[],"day":null,"ending":"cracked","ended_at":1799999020.169846,"ended_by":null,"closes_at":1800000820.1344194,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"quiet":false}}',NULL,'[[1593536131310288896,"board",[1,"over",0],2,0]]');
INSERT INTO "games" VALUES(1593536131310288897,906875633672388608,216216000002,604583755859886080,NULL,NULL,NULL,1.79999902021342492097e+09,NULL,'{"place":[906875633672388608,906875633672388608,604583755859886080,"en-US",true],"space":[4,"0123456789",false],"mode":"duel","limits":[12,3,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["1234","5678"],"players":[[302291877984468992,"Member 23",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999020.2066708,[],[null,3]],[302291877980274688,"Member 22",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999020.213425,[],[null,null]]],"moves":[[302291877984468992,"5678",4,0,1,0.029],[302291877980274688,"9012",0,2,1,0.035]],"times":[1799999020.17797,1799999020.17797,1799999200.2066708],"phase":"over","round":1,"plans":[],"day":null,"ending":"cracked","ended_at":1799999020.213425,"ended_by":null,"closes_at":1800000820.17797,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":[302291877976080384,"Member 21",true],"extra":{"quiet":false}}',NULL,'[[1593536131691970560,"board",[1,"over",0],2,0]]');
INSERT INTO "games" VALUES(1593536131813605376,906875633919852544,216216000061,604583756031852544,NULL,NULL,1.80060382030454635624e+09,NULL,NULL,'{"place":[906875633919852544,906875633919852544,604583756031852544,"en-US",true],"space":[4,"0123456789",false],"mode":"open","limits":[100,null,1],"rival":null,"waits_to_end":false,"has_setter":true,"secrets":["1234"],"players":[[302291878143852544,"Member 61",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999020.2961469,[],[null,null]],[302291878148046848,"Member 62",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999020.3045464,[],[null,null]]],"moves":[[302291878148046848,"9012",0,2,1,0.008]],"times":[1799999020.2961469,1799999020.2961469,1800603820.3045464],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"hinted":false}}',NULL,'[[1593536131868131328,"board",[1,"playing",0],1,0]]');
INSERT INTO "games" VALUES(1593536143389884416,604583755989909504,0,604583755989909504,NULL,NULL,NULL,1.79999920309495496746e+09,NULL,'{"place":[604583755989909504,null,604583755989909504,"en-US",false],"space":[4,"0123456789",false],"mode":"duel","limits":[12,3,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["1234","5678"],"players":[[302291878101909504,"Member 51",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999023.094955,[],[null,null]],[302291878106103808,"Member 52",true,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999023.0875576,[],[null,null]]],"moves":[[302291878101909504,"9012",0,0,1,0.039]],"times":[1799999023.0557384,1799999023.0557384,1799999203.094955],"phase":"over","round":1,"plans":[],"day":null,"ending":"time_up","ended_at":1799999203.094955,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":"not_mentioned","past_pair_limit":false,"voided_by":null,"extra":{"quiet":false}}',NULL,'[[1593536902730874880,"board",[1,"over",0],1,0]]');
INSERT INTO "games" VALUES(1593536143574433793,906875633668194304,216216000001,NULL,302291877892194304,1,NULL,1.79999902311716032023e+09,NULL,'{"place":[906875633668194304,906875633668194304,604583755809554432,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["3579"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999023.1171603,[],[null,6]]],"moves":[[302291877892194304,"0123",0,1,1,0.011],[302291877892194304,"3579",4,0,1,0.016]],"times":[1799999023.101293,1799999023.101293,1800057600.0],"phase":"over","round":1,"plans":[],"day":1,"ending":"cracked","ended_at":1799999023.1171603,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"hinted":false,"date":"2027-01-15","posted":false,"answers":[]}}',NULL,NULL);
INSERT INTO "games" VALUES(1593536143696068608,906875633680777216,216216000004,604583755947966464,NULL,NULL,NULL,1.79999920405718970293e+09,NULL,'{"place":[906875633680777216,906875633680777216,604583755947966464,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["7691"],"players":[],"moves":[],"times":[1799999023.128886,1799999023.128886,1799999623.128886],"phase":"over","round":1,"plans":[],"day":null,"ending":"finished","ended_at":1799999204.0571897,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"d93fb80fac5be13faa6085ae9297b269","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',NULL,'[[1593536903003504640,"board",[1,"over",0],0,0]]');
INSERT INTO "games" VALUES(1593536903016087552,906875633668194304,216216000001,604583755805360128,NULL,NULL,NULL,1.79999944618614268298e+09,NULL,'{"place":[906875633668194304,906875633668194304,604583755805360128,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,2],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["4369","5743"],"players":[],"moves":[],"times":[1799999204.166691,1799999446.1033363,1800000046.1033363],"phase":"over","round":2,"plans":[],"day":null,"ending":"finished","ended_at":1799999446.1861427,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"2fca6b03a820bdca6ba2ba6fe5d5dde2","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',NULL,'[[1593537918184456192,"board",[2,"over",0],0,0]]');
INSERT INTO "games" VALUES(1593537918268342272,906875633668194304,216216000001,604583755780194304,NULL,NULL,NULL,1.7999994462285497189e+09,NULL,'{"place":[906875633668194304,906875633668194304,604583755780194304,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["9035"],"players":[],"moves":[],"times":[1799999446.220209,1799999446.220209,1800000046.220209],"phase":"over","round":1,"plans":[],"day":null,"ending":"stopped","ended_at":1799999446.2285497,"ended_by":[302291877913165824,"Olga",true],"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"6664b03da4f383d6da13fcf1efea1890","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',NULL,'[[1593537918348034048,"board",[1,"over",0],0,0]]');
INSERT INTO "games" VALUES(1593537918427725824,906875633668194304,216216000001,604583755780194304,NULL,NULL,1.80060424629774332039e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755780194304,"en-US",true],"space":[4,"0123456789",false],"mode":"open","limits":[100,null,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["6548"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999446.280388,[],[null,null]],[302291877896388608,"Boris",false,false,true,null,null,null,"active",0,false,false,[],["[0,3,[\"right\",[2],[[\"at_most\",\"0\",0,0],[\"at_most\",\"1\",0,0]],[[\"exactly\",\"89\",1,null]],[],\"\",\"\",1,\"\"]]"],false,false,1799999446.3197489,[],[null,null]],[302291877900582912,"Clara",false,false,false,null,null,null,"active",0,false,true,[],[],false,false,1799999446.3071146,[],[null,null]]],"moves":[[302291877892194304,"0123",0,0,1,0.022],[302291877896388608,"4567",1,2,1,0.03],[302291877900582912,"8901",0,1,1,0.039]],"times":[1799999446.2588384,1799999446.2588384,1800604246.2977433],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"hinted":true}}',NULL,'[[1593537918654218240,"board",[1,"playing",0],3,0],[1593537918712938496,"hint",[1,"playing",0],3,0]]');
INSERT INTO "games" VALUES(1593539360194560000,906875633668194304,216216000001,604583755784388608,NULL,NULL,1.80000007459898734088e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755784388608,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["9705"],"players":[],"moves":[],"times":[1799999790.0040507,1799999790.0040507,1800000390.0040507],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"77c5b45ea70d4c31c71f3322396d74a2","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',1.8000001060633339882e+09,'[[1593539360228114432,"board",[1,"playing",0],0,0],[1593540302239432704,"reminder",[1,"playing",0],0,1800000014.5989873]]');
INSERT INTO "games" VALUES(1593539360567853056,906875633668194304,216216000001,604583755792777216,NULL,NULL,1.80000058599622631072e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755792777216,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,2],"rival":"normal","waits_to_end":false,"has_setter":false,"secrets":["9518","0836"],"players":[],"moves":[],"times":[1799999790.1077633,1799999985.9962263,1800000585.9962263],"phase":"playing","round":2,"plans":[["7518","7538","7510","2518","2548","6518","9518"],["7283","9307","8430","0638","6038","0836"]],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"9d5563a144c976a6ea434783fc89e095","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',NULL,'[[1593540182282338304,"board",[2,"playing",0],0,0]]');
INSERT INTO "games" VALUES(1593539527966720000,906875633668194304,216216000001,604583755796971520,NULL,NULL,1.80000004455855059631e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755796971520,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,2],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["3504","2854"],"players":[],"moves":[],"times":[1799999830.00109,1799999830.00109,1800000044.5585506],"phase":"break","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"f5e01a678808c2fbe7f437f359cb5900","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',NULL,'[[1593540302340096000,"board",[1,"break",0],0,0]]');
INSERT INTO "games" VALUES(1593539779666903041,906875633668194304,216216000001,NULL,302291877896388608,1,1800057600.0,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755809554432,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["3579"],"players":[[302291877896388608,"Boris",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999890.0216098,[],[null,null]]],"moves":[[302291877896388608,"0123",0,1,1,0.01]],"times":[1799999890.011243,1799999890.011243,1800057600.0],"phase":"playing","round":1,"plans":[],"day":1,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"hinted":false,"date":"2027-01-15","posted":false,"answers":[[1593540182567550976,true,1799999986.0961633],[1593540302956658688,true,1800000014.7939618]]}}',NULL,NULL);
INSERT INTO "games" VALUES(1593539908847271937,906875633676582912,216216000003,604583755906023424,NULL,NULL,1.80060472081887173656e+09,NULL,NULL,'{"place":[906875633676582912,906875633676582912,604583755906023424,"en-US",true],"space":[5,"ABCDEFGHIJKLMNOPQRSTUVWXYZ",false],"mode":"open","limits":[100,null,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["TONER"],"players":[[302291878018023424,"Member 31",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999920.8113172,[],[null,null]],[302291878022217728,"Member 32",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999920.8188717,[],[null,null]]],"moves":[[302291878022217728,"CARDS",0,1,1,0.008]],"times":[1799999920.8113172,1799999920.8113172,1800604720.8188717],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"hinted":false}}',NULL,'[[1593539908901797888,"board",[1,"playing",0],1,0]]');
INSERT INTO "games" VALUES(1593539908901797889,906875633676582912,216216000003,604583755910217728,NULL,NULL,1.80000052083652830126e+09,NULL,NULL,'{"place":[906875633676582912,906875633676582912,604583755910217728,"en-US",true],"space":[4,"0123456789",false],"mode":"puzzle","limits":[3,10,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["7320"],"players":[],"moves":[],"times":[1799999920.8365283,1799999920.8365283,1800000520.8365283],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"","rematch":false,"game_night":false,"role":null,"last_call":null,"interrupted":false,"riddles":[[["1586",[0,0]],["4781",[0,1]],["9248",[0,1]],["1085",[0,1]],["3602",[0,3]],["7139",[1,1]]]]}}',NULL,'[[1593539908981489664,"board",[1,"playing",0],0,0]]');
INSERT INTO "games" VALUES(1593539909027627009,906875633676582912,216216000003,604583755914412032,NULL,NULL,1.80000010088365602484e+09,NULL,NULL,'{"place":[906875633676582912,906875633676582912,604583755914412032,"en-US",true],"space":[3,"123456789",false],"mode":"teams","limits":[12,3,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["358","456"],"players":[[302291878018023424,"Member 31",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999920.883656,[],[null,null]],[302291878022217728,"Member 32",false,false,false,null,null,null,"warned",1800000014.5722528,false,false,[],[],false,false,1799999920.866622,[],[null,null]]],"moves":[[302291878018023424,"358",3,0,1,0.009]],"times":[1799999920.8563235,1799999920.8745587,1800000100.883656],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seats":[[0,false,1],[1,false,null]]}}',NULL,'[[1593540302138769408,"board",[1,"playing",2],1,1800000014.5722528]]');
INSERT INTO "games" VALUES(1593539909283479552,906875633680777216,216216000004,604583755947966464,NULL,NULL,1.80000052091786336902e+09,NULL,NULL,'{"place":[906875633680777216,906875633680777216,604583755947966464,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,10,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["3017"],"players":[],"moves":[],"times":[1799999920.9178634,1799999920.9178634,1800000520.9178634],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"ec6f2b10573cf0eaf4d06b1fc3f142ba","rematch":true,"game_night":false,"role":null,"last_call":null,"interrupted":false}}',NULL,'[[1593539909325422592,"board",[1,"playing",0],0,0]]');
INSERT INTO "games" VALUES(1593540182567550976,906875633668194304,216216000001,604583755801165824,NULL,NULL,1.80000016611560177803e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755801165824,"en-US",true],"space":[4,"0123456789",false],"mode":"duel","limits":[12,3,1],"rival":null,"waits_to_end":false,"has_setter":false,"secrets":["1234","5678"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999986.1156018,[],[null,null]],[302291877896388608,"Boris",false,false,false,null,null,null,"active",0,false,false,[],[],false,false,1799999986.1065962,[],[null,null]]],"moves":[[302291877892194304,"5687",2,2,1,0.044]],"times":[1799999986.07178,1799999986.07178,1800000166.1156018],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"quiet":false}}',1.80000007611560177804e+09,'[[1593540182777266176,"board",[1,"playing",2],1,0]]');
INSERT INTO "games" VALUES(1593540302956658688,906875633668194304,216216000001,604583755788582912,NULL,NULL,1.80000003582432818415e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755788582912,"en-US",true],"space":[4,"0123456789",false],"mode":"race","limits":[12,60,1],"rival":null,"waits_to_end":true,"has_setter":false,"secrets":["2896"],"players":[],"moves":[],"times":[1800000014.777776,1800000014.777776,1800003614.777776],"phase":"playing","round":1,"plans":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"closes_at":null,"kept_out":[],"unrated":null,"past_pair_limit":false,"voided_by":null,"extra":{"seed":"dddac83feebcf2d0d811599234f81307","rematch":false,"game_night":false,"role":null,"last_call":1800000035.8243282,"interrupted":false}}',NULL,'[[1593540307385843712,"board",[1,"playing",0],0,0]]');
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
INSERT INTO "nights" VALUES(1593536131872325632,906875633919852544,216216000061,604583756031852544,'en-US',302291878143852544,'Member 61','puzzle','classic',3,NULL,1800003620.0,NULL,1,'announced',1800003020.0,NULL,NULL,'[["7380",[["8201",[0,2]],["8254",[0,1]],["8032",[0,3]],["7254",[1,0]]]],["7894",[["9861",[1,1]],["2631",[0,0]],["3724",[1,1]],["1824",[2,0]]]],["4150",[["0651",[1,2]],["0261",[0,2]],["0413",[0,3]],["4923",[1,0]]]]]',1800003620.0,0,0,NULL,1593536134783172608,'[]',NULL,1,NULL,1.79999902215328717227e+09,2,2);
CREATE TABLE notes (
	game INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (game, player), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "notes" VALUES(1593537918427725824,302291877892194304,1,'4 is out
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
INSERT INTO "players" VALUES(1593536130693726209,302291877976080384,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536130693726209,302291877980274688,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536131134128128,302291877980274688,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536131134128128,302291877976080384,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536131310288897,302291877984468992,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536131310288897,302291877980274688,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536131310288897,302291877976080384,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536131813605376,302291878143852544,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536131813605376,302291878148046848,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536143389884416,302291878101909504,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536143389884416,302291878106103808,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536143574433793,302291877892194304,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593536143696068608,302291878059966464,0,'done',1.79999902315017390247e+09,'[302291878059966464,"Member 41",false,false,false,1105,105,null,"active",1799999023.150174,false,false,[[2,true,0.008,4,0]],[],false,false,1799999023.150174,["6385"],[null,6]]','[[302291878059966464,"0123",0,1,1,0.013],[302291878059966464,"6385",4,0,1,0.021]]','00002000000008');
INSERT INTO "players" VALUES(1593536143696068608,302291878064160768,1,'done',1.79999902317029976837e+09,'[302291878064160768,"Member 42",false,false,false,895,-105,null,"active",1799999023.1702998,false,false,[[3,true,0.01,4,0]],[],false,false,1799999023.1702998,["0329"],[null,5]]','[[302291878064160768,"0123",2,1,1,0.031],[302291878064160768,"0124",2,0,1,0.036],[302291878064160768,"0329",4,0,1,0.041]]','00003000000010');
INSERT INTO "players" VALUES(1593536903016087552,302291877892194304,0,'done',1.79999944615102243426e+09,'[302291877892194304,"Anna",false,false,false,1105,105,null,"active",1799999446.1510224,false,false,[[2,true,0.009,4,0],[3,true,0.014,4,0]],[],false,false,1799999446.1510224,["8795","1452"],[2,3]]','[[302291877892194304,"0123",0,0,1,0.012],[302291877892194304,"8795",4,0,1,0.021],[302291877892194304,"0123",0,2,2,0.034],[302291877892194304,"0124",0,3,2,0.041],[302291877892194304,"1452",4,0,2,0.048]]','00005000000023');
INSERT INTO "players" VALUES(1593536903016087552,302291877896388608,1,'done',1.79999944617060160631e+09,'[302291877896388608,"Boris",false,false,false,1000,0,null,"active",1799999446.1706016,false,false,[[3,true,0.012,4,0],[3,true,0.011,4,0]],[],false,false,1799999446.1706016,["4682","0916"],[3,6]]','[[302291877896388608,"0123",0,1,1,0.032],[302291877896388608,"0124",0,2,1,0.038],[302291877896388608,"4682",4,0,1,0.044],[302291877896388608,"0123",1,1,2,0.056],[302291877896388608,"0124",1,1,2,0.062],[302291877896388608,"0916",4,0,2,0.067]]','00006000000023');
INSERT INTO "players" VALUES(1593536903016087552,302291877900582912,2,'done',1.79999944618614268298e+09,'[302291877900582912,"Clara",false,false,false,895,-105,null,"active",1799999446.1861427,false,false,[[4,true,0.018,4,0],[2,true,0.007,4,0]],[],false,false,1799999446.1861427,["6103","6953"],[4,5]]','[[302291877900582912,"0123",2,1,1,0.054],[302291877900582912,"0124",1,1,1,0.061],[302291877900582912,"0125",1,1,1,0.066],[302291877900582912,"6103",4,0,1,0.072],[302291877900582912,"0123",1,0,2,0.076],[302291877900582912,"6953",4,0,2,0.083]]','00006000000025');
INSERT INTO "players" VALUES(1593537918268342272,302291877892194304,0,'absent',0.0,'[302291877892194304,"Anna",false,false,false,null,null,null,"hosting",0,false,false,[],[],false,false,1799999446.220209,["0516"],[null,null]]',NULL,NULL);
INSERT INTO "players" VALUES(1593537918268342272,302291877913165824,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593537918427725824,302291877892194304,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593537918427725824,302291877896388608,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593537918427725824,302291877900582912,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539360194560000,302291877892194304,0,'done',1.7999997900237805843e+09,'[302291877892194304,"Anna",false,false,false,null,null,null,"active",1799999790.0237806,false,false,[[2,true,0.007,4,0]],[],false,false,1799999790.0237806,["4291"],[2,5]]','[[302291877892194304,"0123",0,2,1,0.013],[302291877892194304,"4291",4,0,1,0.02]]','00002000000007');
INSERT INTO "players" VALUES(1593539360194560000,302291877900582912,1,'absent',1.79999992001264619832e+09,'[302291877900582912,"Clara",false,false,false,null,null,null,"away",1799999920.0126462,false,false,[[1,false,0,0,1]],[],false,false,1799999790.0373883,["2894"],[null,null]]','[[302291877900582912,"0123",0,1,1,0.033]]','10098000000001');
INSERT INTO "players" VALUES(1593539360194560000,-1,2,'gone',1.7999997900470631122e+09,'[-1,"",true,false,false,null,null,32563,"active",1799999790.047063,false,false,[[1,false,0,1,1]],[],false,false,1799999790.047063,["0872"],[null,null]]','[[-1,"0123",1,1,1,0.043]]','10288000000001');
INSERT INTO "players" VALUES(1593539360567853056,302291877892194304,0,'thinking',1.79999998601790428161e+09,'[302291877892194304,"Anna",false,false,false,null,null,null,"active",1799999986.0179043,false,false,[[2,true,0.006,4,0],[2,false,0.009,1,0]],[],false,false,1799999986.0179043,["8629","6193"],[null,null]]','[[302291877892194304,"0123",1,0,1,0.035],[302291877892194304,"8629",4,0,1,0.041],[302291877892194304,"0123",2,0,2,0.013],[302291877892194304,"0124",1,0,2,0.022]]','00015000600006');
INSERT INTO "players" VALUES(1593539360567853056,0,1,'absent',0.0,'[0,"",false,false,false,null,null,null,"active",0,false,false,[[7,true,195.536,4,0],[2,false,0.009,0,2]],[],false,false,0,[],[null,null]]','[[0,"7518",3,0,1,0.008],[0,"7538",2,0,1,0.018],[0,"7510",2,0,1,0.025],[0,"2518",3,0,1,195.544],[0,"2548",2,0,1,195.544],[0,"6518",3,0,1,195.544],[0,"9518",4,0,1,195.544],[0,"7283",0,2,2,0.013],[0,"9307",0,2,2,0.022]]','00020999999000');
INSERT INTO "players" VALUES(1593539360567853056,302291877896388608,2,'thinking',1799999790.13263,'[302291877896388608,"Boris",false,false,false,null,null,null,"active",1799999790.13263,false,false,[[3,true,0.017,4,0]],[],false,false,1799999985.9849663,["3964","2405"],[null,null]]','[[302291877896388608,"0123",0,1,1,0.008],[302291877896388608,"0124",1,0,1,0.018],[302291877896388608,"3964",4,0,1,0.025]]','00016000600017');
INSERT INTO "players" VALUES(1593539360567853056,302291877900582912,3,'gone',1.79999979015991425513e+09,'[302291877900582912,"Clara",false,true,false,null,null,null,"active",1799999790.1599143,false,false,[[1,true,0,4,0]],[],false,false,1799999986.0348086,["0591","4769"],[null,null]]','[[302291877900582912,"0591",4,0,1,0.052]]','11199000000000');
INSERT INTO "players" VALUES(1593539527966720000,302291877892194304,0,'done',1.79999983001966285707e+09,'[302291877892194304,"Anna",false,false,false,null,null,null,"active",1799999830.0196629,true,false,[[2,true,0.009,4,0]],[],false,false,1800000014.7679355,["5172","1375"],[2,4]]','[[302291877892194304,"0123",1,1,1,0.01],[302291877892194304,"5172",4,0,1,0.019]]','00002000000009');
INSERT INTO "players" VALUES(1593539527966720000,302291877896388608,1,'done',1.79999983004299759863e+09,'[302291877896388608,"Boris",false,false,false,null,null,null,"active",1799999830.0429976,false,false,[[3,true,0.013,4,0]],[],false,false,1799999830.0429976,["3154","3596"],[3,5]]','[[302291877896388608,"0123",1,1,1,0.029],[302291877896388608,"0124",2,0,1,0.035],[302291877896388608,"3154",4,0,1,0.042]]','00003000000013');
INSERT INTO "players" VALUES(1593539360194560000,302291877896388608,3,'warned',1.80000001459898734089e+09,'[302291877896388608,"Boris",false,false,false,null,null,null,"warned",1800000014.5989873,false,false,[[1,false,0,0,1]],[],false,false,1799999890.0052924,["5087"],[null,null]]','[[302291877896388608,"0123",0,1,1,100.001]]','10098000000001');
INSERT INTO "players" VALUES(1593539779666903041,302291877896388608,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539908847271937,302291878018023424,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539908847271937,302291878022217728,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539908901797889,302291878018023424,0,'absent',0.0,'[302291878018023424,"Member 31",false,false,false,null,null,null,"hosting",0,false,false,[],[],false,false,1799999920.8365283,[],[null,null]]',NULL,NULL);
INSERT INTO "players" VALUES(1593539908901797889,302291878022217728,1,'thinking',1.7999999208486187458e+09,'[302291878022217728,"Member 32",false,false,false,null,null,null,"active",1799999920.8486187,false,false,[[1,false,0.012,0,0]],[],false,false,1799999920.8486187,[],[null,null]]','[[302291878022217728,"0123",1,2,1,0.012]]','10099000000001');
INSERT INTO "players" VALUES(1593539909027627009,302291878018023424,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539909027627009,302291878022217728,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539909283479552,302291878059966464,0,'thinking',1.79999992093088388442e+09,'[302291878059966464,"Member 41",false,false,false,null,null,null,"active",1799999920.930884,false,false,[[1,false,0,0,1]],[],false,false,1799999920.930884,["4518"],[null,null]]','[[302291878059966464,"0123",0,1,1,0.013]]','10098000000001');
INSERT INTO "players" VALUES(1593539909283479552,302291878064160768,1,'expected',0.0,'[302291878064160768,"Member 42",false,false,false,null,null,null,"expected",0,false,false,[],[],false,false,0,["6027"],[null,null]]',NULL,NULL);
INSERT INTO "players" VALUES(1593539360567853056,302291877904777216,4,'thinking',1.79999998602782869342e+09,'[302291877904777216,"Dev",false,false,false,null,null,null,"active",1799999986.0278287,false,false,[[0,false,0,0,0],[1,false,0,0,2]],[],false,false,1799999986.0278287,["3725","3781"],[null,null]]','[[302291877904777216,"0123",0,2,2,0.032]]','10097000000001');
INSERT INTO "players" VALUES(1593539360194560000,302291877904777216,4,'thinking',1.79999998606333398818e+09,'[302291877904777216,"Dev",false,false,true,null,null,null,"active",1799999986.063334,false,false,[[1,false,0,0,2]],["[0,1,[\"rest_of_code\",[0],[],[[\"exactly\",\"456789\",2,null]],[],\"\",\"\",2,\"\"]]"],false,false,1799999986.063334,["9430"],[null,null]]','[[302291877904777216,"0123",0,2,1,196.04]]','10097000000001');
INSERT INTO "players" VALUES(1593540182567550976,302291877892194304,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593540182567550976,302291877896388608,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593540302956658688,302291877892194304,0,'absent',0.0,'[302291877892194304,"Anna",false,false,false,null,null,null,"hosting",0,false,false,[],[],false,false,1800000015.8243282,["1273"],[null,null]]',NULL,NULL);
INSERT INTO "players" VALUES(1593540302956658688,302291877896388608,1,'done',1.800000014806630373e+09,'[302291877896388608,"Boris",false,false,false,null,null,null,"active",1800000014.8066304,false,false,[[2,true,0.01,4,0]],[],false,false,1800000014.8066304,["0524"],[3,3]]','[[302291877896388608,"0123",2,0,1,0.019],[302291877896388608,"0524",4,0,1,0.029]]','00002000000010');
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
INSERT INTO "rated_pairs" VALUES(30329052165599429,2,1.7999990200808448791e+09);
INSERT INTO "rated_pairs" VALUES(34524739868202506,1,1.79999920405718970293e+09);
INSERT INTO "rated_pairs" VALUES(47062941562759479,2,1.7999990200808448791e+09);
INSERT INTO "rated_pairs" VALUES(56511713730369634,1,1.79999902021342492097e+09);
INSERT INTO "rated_pairs" VALUES(67269466803257874,1,1.79999902021342492097e+09);
INSERT INTO "rated_pairs" VALUES(68093849687848104,1,1.79999920405718970293e+09);
INSERT INTO "rated_pairs" VALUES(68783428391714010,1,1.79999920309495496746e+09);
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
INSERT INTO "results" VALUES(1593536130693726209,302291877976080384,906875633672388608,1.7999990200808448791e+09,NULL,'classic',1,1,'1',0,0,1,105,0,1);
INSERT INTO "results" VALUES(1593536130693726209,302291877980274688,906875633672388608,1.7999990200808448791e+09,NULL,'classic',0,0,'',0,0,1,-105,0,1);
INSERT INTO "results" VALUES(1593536131134128128,302291877980274688,906875633672388608,1.79999902016984605792e+09,NULL,'classic',1,1,'1',0,0,1,105,0,2);
INSERT INTO "results" VALUES(1593536131134128128,302291877976080384,906875633672388608,1.79999902016984605792e+09,NULL,'classic',0,0,'',0,0,1,-105,0,2);
INSERT INTO "results" VALUES(1593536143574433793,302291877892194304,906875633668194304,1.79999902310129308692e+09,1,'classic',1,2,'2',1,0,NULL,NULL,0,1);
INSERT INTO "results" VALUES(1593536143389884416,302291878101909504,604583755989909504,1.79999920309495496746e+09,NULL,'classic',1,0,'',0,0,NULL,NULL,0,1);
INSERT INTO "results" VALUES(1593536143389884416,302291878106103808,604583755989909504,1.79999920309495496746e+09,NULL,'classic',0,0,'',0,0,NULL,NULL,0,1);
INSERT INTO "results" VALUES(1593536143696068608,302291878059966464,906875633680777216,1.79999920405718970293e+09,NULL,'classic',1,2,'2',0,0,1,105,0,1);
INSERT INTO "results" VALUES(1593536143696068608,302291878064160768,906875633680777216,1.79999920405718970293e+09,NULL,'classic',0,3,'3',0,0,1,-105,0,1);
INSERT INTO "results" VALUES(1593536903016087552,302291877892194304,906875633668194304,1.79999944618614268298e+09,NULL,'classic',1,5,'2 3',0,0,2,105,0,1);
INSERT INTO "results" VALUES(1593536903016087552,302291877896388608,906875633668194304,1.79999944618614268298e+09,NULL,'classic',0,6,'3 3',0,0,2,0,0,1);
INSERT INTO "results" VALUES(1593536903016087552,302291877900582912,906875633668194304,1.79999944618614268298e+09,NULL,'classic',0,6,'4 2',0,0,2,-105,0,1);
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
INSERT INTO "seasons" VALUES(906875633672388608,2,1.79999902010542774197e+09,604583755859886080,'en-US',216216000002,NULL);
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
INSERT INTO "sign_ups" VALUES(1593536131872325632,302291878148046848,906875633919852544,'Member 62',1.79999902102113866798e+09);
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
INSERT INTO "uptime" VALUES(1,0,1.79999902000100016593e+09,1.79999998566293430328e+09);
CREATE TABLE used_codes (
	scope INTEGER NOT NULL, 
	preset TEXT NOT NULL, 
	code TEXT NOT NULL, 
	PRIMARY KEY (scope, preset, code)
);
INSERT INTO "used_codes" VALUES(906875633672388608,'classic','1328');
INSERT INTO "used_codes" VALUES(906875633668194304,'classic','3579');
INSERT INTO "used_codes" VALUES(906875633676582912,'classic','2890');
CREATE TABLE welcomes (
	scope INTEGER NOT NULL, 
	shard_key INTEGER NOT NULL, 
	joined_at DOUBLE NOT NULL, 
	channel INTEGER, 
	locale TEXT NOT NULL, 
	due_at DOUBLE, 
	PRIMARY KEY (scope)
);
CREATE INDEX games_by_channel ON games (channel, ended_at);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_with_news ON games (news_at, channel) WHERE news_at IS NOT NULL;
CREATE UNIQUE INDEX one_live_game ON games (channel) WHERE ended_at IS NULL;
CREATE UNIQUE INDEX one_daily_attempt ON games (scope, owner, day);
CREATE INDEX games_with_reminders ON games (remind_at) WHERE remind_at IS NOT NULL;
CREATE INDEX daily_boards_by_owner ON games (owner, ended_at) WHERE owner IS NOT NULL;
CREATE INDEX open_daily_boards ON games (scope, day) WHERE day IS NOT NULL AND ended_at IS NULL;
CREATE INDEX members_to_recount ON members (recount_at) WHERE recount_at IS NOT NULL;
CREATE INDEX members_by_player ON members (player);
CREATE INDEX members_to_recount_by_scope ON members (scope, recount_at) WHERE recount_at IS NOT NULL;
CREATE INDEX seasons_to_post ON seasons (post_at) WHERE post_at IS NOT NULL;
CREATE INDEX bars_by_player ON bars (player);
CREATE INDEX reminded_by_player ON reminded (player);
CREATE INDEX side_games_by_player ON side_games (player);
CREATE INDEX posts_due ON posts (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX posts_with_drafts ON posts (draft) WHERE draft IS NOT NULL;
CREATE INDEX nights_to_post ON nights (post_at) WHERE post_at IS NOT NULL;
CREATE INDEX nights_by_host ON nights (host);
CREATE INDEX nights_due ON nights (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX nights_by_state ON nights (state, mode);
CREATE INDEX nights_to_edit ON nights (edit_at) WHERE edit_at IS NOT NULL;
CREATE INDEX nights_by_scope ON nights (scope);
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;
CREATE INDEX rated_pairs_by_time ON rated_pairs (at);
CREATE INDEX players_by_player ON players (player);
CREATE INDEX notes_by_player ON notes (player);
CREATE INDEX results_by_player ON results (player, scope);
CREATE INDEX results_by_day ON results (scope, day) WHERE day IS NOT NULL;
CREATE INDEX results_by_time ON results (scope, at);
CREATE INDEX standings_in_order ON standings (scope, board, sort_key, player);
CREATE INDEX sign_ups_by_player ON sign_ups (player);
COMMIT;

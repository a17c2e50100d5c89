BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num));
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE bars (
	scope INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	PRIMARY KEY (scope, player)
);
CREATE TABLE challenges (
	pair INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (pair)
);
INSERT INTO "challenges" VALUES(70477199102139368,1.83153572361934900277e+09);
CREATE TABLE days (
	scope INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	date DATE NOT NULL, 
	ends_at DOUBLE NOT NULL, 
	secret TEXT NOT NULL, 
	preset TEXT, 
	PRIMARY KEY (scope)
);
INSERT INTO "days" VALUES(906875633668194304,367,'2028-01-15',1831593600.0,'5607',NULL);
INSERT INTO "days" VALUES(906875633672388608,367,'2028-01-15',1831593600.0,'8714',NULL);
CREATE TABLE events (
	id INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "events" VALUES(1593539066593280000);
INSERT INTO "events" VALUES(1593539066631028736);
INSERT INTO "events" VALUES(1593539066652000257);
INSERT INTO "events" VALUES(1593539066685554689);
INSERT INTO "events" VALUES(1593539066719109120);
INSERT INTO "events" VALUES(1593539066744274944);
INSERT INTO "events" VALUES(1593539066777829376);
INSERT INTO "events" VALUES(1593539066798800897);
INSERT INTO "events" VALUES(1593539066832355329);
INSERT INTO "events" VALUES(1593539066865909760);
INSERT INTO "events" VALUES(1593539066891075584);
INSERT INTO "events" VALUES(1593539066928824320);
INSERT INTO "events" VALUES(1593539081671802880);
INSERT INTO "events" VALUES(1593539081717940224);
INSERT INTO "events" VALUES(1593539081755688960);
INSERT INTO "events" VALUES(1593539081814409216);
INSERT INTO "events" VALUES(1593539081894100992);
INSERT INTO "events" VALUES(1593539081915072512);
INSERT INTO "events" VALUES(1593539081940238337);
INSERT INTO "events" VALUES(1593539098763591680);
INSERT INTO "events" VALUES(1593539098813923328);
INSERT INTO "events" VALUES(1593539098843283456);
INSERT INTO "events" VALUES(1593539098885226496);
INSERT INTO "events" VALUES(1593539098927169537);
INSERT INTO "events" VALUES(1593539098977501184);
INSERT INTO "events" VALUES(1593539099002667009);
CREATE TABLE games (
	id INTEGER NOT NULL, 
	scope INTEGER NOT NULL, 
	shard_key INTEGER NOT NULL, 
	channel INTEGER, 
	owner INTEGER, 
	day INTEGER, 
	deadline DOUBLE, 
	ended_at DOUBLE, 
	message INTEGER, 
	news_at DOUBLE, 
	state TEXT NOT NULL, 
	remind_at DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES(1593175424173604864,906875633668194304,216216000001,NULL,302291877892194304,1,NULL,1.79991302091719293596e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755780194304,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"secrets":["7810"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877892194304,"0123",0,2,1,0.015],[302291877892194304,"7810",4,0,1,0.024]],"times":[1799913020.8930848,1799913020.8930848,1799971200.0],"phase":"over","round":1,"plans":[],"riddles":[],"day":1,"ending":"cracked","ended_at":1799913020.917193,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{"date":"2027-01-14"}}',NULL);
INSERT INTO "games" VALUES(1593175424332988417,906875633668194304,216216000001,NULL,302291877896388608,1,NULL,1.79991302094519305229e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755780194304,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"secrets":["7810"],"players":[[302291877896388608,"Boris",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877896388608,"0123",0,2,1,0.008],[302291877896388608,"7810",4,0,1,0.013]],"times":[1799913020.9317818,1799913020.9317818,1799971200.0],"phase":"over","round":1,"plans":[],"riddles":[],"day":1,"ending":"cracked","ended_at":1799913020.945193,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{"date":"2027-01-14"}}',NULL);
INSERT INTO "games" VALUES(1593175424450428928,906875633672388608,216216000002,NULL,302291877892194304,1,NULL,1.79991302097018504146e+09,NULL,NULL,'{"place":[906875633672388608,906875633672388608,604583755784388608,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"secrets":["6317"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877892194304,"0123",0,2,1,0.007],[302291877892194304,"6317",4,0,1,0.012]],"times":[1799913020.9583845,1799913020.9583845,1799971200.0],"phase":"over","round":1,"plans":[],"riddles":[],"day":1,"ending":"cracked","ended_at":1799913020.970185,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{"date":"2027-01-14"}}',NULL);
INSERT INTO "games" VALUES(1593175424530120704,906875633672388608,216216000002,NULL,302291877896388608,1,NULL,1.79991302098982715613e+09,NULL,NULL,'{"place":[906875633672388608,906875633672388608,604583755784388608,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"secrets":["6317"],"players":[[302291877896388608,"Boris",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877896388608,"0123",0,2,1,0.008],[302291877896388608,"6317",4,0,1,0.013]],"times":[1799913020.9772859,1799913020.9772859,1799971200.0],"phase":"over","round":1,"plans":[],"riddles":[],"day":1,"ending":"cracked","ended_at":1799913020.9898272,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{"date":"2027-01-14"}}',NULL);
INSERT INTO "games" VALUES(1593539066593280000,906875633668194304,216216000001,NULL,302291877892194304,2,NULL,1.79999972001603293419e+09,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755780194304,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"secrets":["5789"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877892194304,"0123",0,0,1,0.009],[302291877892194304,"5789",4,0,1,0.014]],"times":[1799999720.0019836,1799999720.0019836,1800057600.0],"phase":"over","round":1,"plans":[],"riddles":[],"day":2,"ending":"cracked","ended_at":1799999720.016033,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{"date":"2027-01-15"}}',NULL);
INSERT INTO "games" VALUES(1593539066685554689,906875633668194304,216216000001,NULL,302291877896388608,2,NULL,1800057600.0,NULL,NULL,'{"place":[906875633668194304,906875633668194304,604583755780194304,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"secrets":["5789"],"players":[[302291877896388608,"Boris",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877896388608,"0123",0,0,1,0.008]],"times":[1799999720.0241716,1799999720.0241716,1800057600.0],"phase":"over","round":1,"plans":[],"riddles":[],"day":2,"ending":"time_up","ended_at":1800057600.0,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{"date":"2027-01-15"}}',NULL);
INSERT INTO "games" VALUES(1593539066744274944,906875633672388608,216216000002,NULL,302291877892194304,2,NULL,1.79999972005130505557e+09,NULL,NULL,'{"place":[906875633672388608,906875633672388608,604583755784388608,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"secrets":["8395"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877892194304,"0123",0,1,1,0.008],[302291877892194304,"8395",4,0,1,0.014]],"times":[1799999720.0374353,1799999720.0374353,1800057600.0],"phase":"over","round":1,"plans":[],"riddles":[],"day":2,"ending":"cracked","ended_at":1799999720.051305,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{"date":"2027-01-15"}}',NULL);
INSERT INTO "games" VALUES(1593539066832355329,906875633672388608,216216000002,NULL,302291877896388608,2,NULL,1800057600.0,NULL,NULL,'{"place":[906875633672388608,906875633672388608,604583755784388608,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"secrets":["8395"],"players":[[302291877896388608,"Boris",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877896388608,"0123",0,1,1,0.008]],"times":[1799999720.0591335,1799999720.0591335,1800057600.0],"phase":"over","round":1,"plans":[],"riddles":[],"day":2,"ending":"time_up","ended_at":1800057600.0,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{"date":"2027-01-15"}}',NULL);
INSERT INTO "games" VALUES(1593539066891075584,906875633680777216,216216000004,604583755792777216,NULL,NULL,NULL,1.79999972008209276194e+09,NULL,NULL,'{"place":[906875633680777216,906875633680777216,604583755792777216,"en-US",true],"space":[4,"0123456789",false],"mode":"open","limits":[100,null,1],"rival":null,"waits_to_end":false,"secrets":["3524"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877892194304,"3524",4,0,1,0.009]],"times":[1799999720.0734923,1799999720.0734923,1800604520.0734923],"phase":"over","round":1,"plans":[],"riddles":[],"day":null,"ending":"cracked","ended_at":1799999720.0820928,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{}}',NULL);
INSERT INTO "games" VALUES(1593539081671802880,906875633676582912,216216000003,604583755788582912,NULL,NULL,NULL,1.83153572361100363732e+09,NULL,NULL,'{"place":[906875633676582912,906875633676582912,604583755788582912,"en-US",true],"space":[4,"0123456789",false],"mode":"open","limits":[100,null,1],"rival":null,"waits_to_end":false,"secrets":["2961"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877892194304,"2961",4,0,1,0.012]],"times":[1831535723.5987236,1831535723.5987236,1832140523.5987236],"phase":"over","round":1,"plans":[],"riddles":[],"day":null,"ending":"cracked","ended_at":1831535723.6110036,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{}}',NULL);
INSERT INTO "games" VALUES(1593539081755688960,906875633676582912,216216000003,604583755796971520,NULL,NULL,1.8315359036632373333e+09,NULL,1593539081977987072,NULL,'{"place":[906875633676582912,906875633676582912,604583755796971520,"en-US",true],"space":[4,"0123456789",false],"mode":"duel","limits":[12,3,1],"rival":null,"waits_to_end":false,"secrets":["1234","5678"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false],[302291877896388608,"Boris",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877892194304,"9012",0,0,1,0.044]],"times":[1831535723.619349,1831535723.619349,1831535903.6632373],"phase":"playing","round":1,"plans":[],"riddles":[],"day":null,"ending":null,"ended_at":null,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{}}',1.83153581366323733332e+09);
INSERT INTO "games" VALUES(1593539098763591680,906875633672388608,216216000002,NULL,302291877892194304,367,NULL,1.79999972770116448399e+09,NULL,NULL,'{"place":[906875633672388608,906875633672388608,604583755784388608,"en-US",true],"space":[4,"0123456789",false],"mode":"daily","limits":[10,null,1],"rival":null,"waits_to_end":false,"secrets":["8714"],"players":[[302291877892194304,"Anna",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877892194304,"0123",0,1,1,0.012],[302291877892194304,"0124",1,1,1,0.019],[302291877892194304,"8714",4,0,1,0.029]],"times":[1799999727.6724536,1799999727.6724536,1831593600.0],"phase":"over","round":1,"plans":[],"riddles":[],"day":367,"ending":"cracked","ended_at":1799999727.7011645,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{"date":"2028-01-15"}}',NULL);
INSERT INTO "games" VALUES(1593539098927169537,906875633676582912,216216000003,604583755788582912,NULL,NULL,NULL,1.79999972773350501061e+09,NULL,NULL,'{"place":[906875633676582912,906875633676582912,604583755788582912,"en-US",true],"space":[4,"0123456789",false],"mode":"open","limits":[100,null,1],"rival":null,"waits_to_end":false,"secrets":["6503"],"players":[[302291877896388608,"Boris",false,false,false,null,null,null,"active",0,false,false,[],[],false]],"moves":[[302291877896388608,"0123",1,1,1,0.012],[302291877896388608,"6503",4,0,1,0.021]],"times":[1799999727.712239,1799999727.712239,1800604527.7240465],"phase":"over","round":1,"plans":[],"riddles":[],"day":null,"ending":"cracked","ended_at":1799999727.733505,"ended_by":null,"last_call":null,"quiet":false,"interrupted":false,"closes_at":null,"unrated":null,"voided_by":null,"extra":{}}',NULL);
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
INSERT INTO "members" VALUES(906875633668194304,302291877892194304,'Anna',NULL,NULL,NULL,1);
INSERT INTO "members" VALUES(906875633668194304,302291877896388608,'Boris',NULL,NULL,NULL,1);
INSERT INTO "members" VALUES(906875633672388608,302291877892194304,'Anna',NULL,NULL,0.0,2);
INSERT INTO "members" VALUES(906875633672388608,302291877896388608,'Boris',NULL,NULL,NULL,1);
INSERT INTO "members" VALUES(906875633680777216,302291877892194304,'Anna',NULL,NULL,NULL,0);
INSERT INTO "members" VALUES(906875633676582912,302291877892194304,'Anna',NULL,NULL,1.83214052361100363736e+09,0);
INSERT INTO "members" VALUES(906875633676582912,302291877896388608,'Boris',NULL,NULL,0.0,0);
CREATE TABLE players (
	game INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	seat INTEGER, 
	status TEXT, 
	since DOUBLE, 
	summary TEXT, 
	moves TEXT, 
	PRIMARY KEY (game, player), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "players" VALUES(1593175424173604864,302291877892194304,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593175424332988417,302291877896388608,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593175424450428928,302291877892194304,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593175424530120704,302291877896388608,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539066593280000,302291877892194304,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539066685554689,302291877896388608,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539066744274944,302291877892194304,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539066832355329,302291877896388608,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539066891075584,302291877892194304,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539081671802880,302291877892194304,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539081755688960,302291877892194304,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539081755688960,302291877896388608,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539098763591680,302291877892194304,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(1593539098927169537,302291877896388608,NULL,NULL,NULL,NULL,NULL);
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
	PRIMARY KEY (scope)
);
INSERT INTO "posts" VALUES(906875633668194304,216216000001,604583755780194304,'en-US',NULL,0,2,2,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO "posts" VALUES(906875633672388608,216216000002,604583755784388608,'en-US',NULL,0,367,367,1831593600.0,NULL,0,NULL,NULL,NULL);
CREATE TABLE rated_pairs (
	pair INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (pair)
);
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
	PRIMARY KEY (game, player), 
	FOREIGN KEY(game) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES(1593175424173604864,302291877892194304,906875633668194304,1.79991302089308476443e+09,1,'classic',1,2,'2',1,0,NULL);
INSERT INTO "results" VALUES(1593175424332988417,302291877896388608,906875633668194304,1.79991302093178176879e+09,1,'classic',1,2,'2',1,0,NULL);
INSERT INTO "results" VALUES(1593175424450428928,302291877892194304,906875633672388608,1.79991302095838451389e+09,1,'classic',1,2,'2',1,0,NULL);
INSERT INTO "results" VALUES(1593175424530120704,302291877896388608,906875633672388608,1.79991302097728586191e+09,1,'classic',1,2,'2',1,0,NULL);
INSERT INTO "results" VALUES(1593539066593280000,302291877892194304,906875633668194304,1.7999997200019836426e+09,2,'classic',1,2,'2',1,0,NULL);
INSERT INTO "results" VALUES(1593539066744274944,302291877892194304,906875633672388608,1.79999972003743529324e+09,2,'classic',1,2,'2',1,0,NULL);
INSERT INTO "results" VALUES(1593539066891075584,302291877892194304,906875633680777216,1.79999972008209276194e+09,NULL,'classic',1,1,'1',1,0,NULL);
INSERT INTO "results" VALUES(1593539066685554689,302291877896388608,906875633668194304,1.79999972002417159082e+09,2,'classic',0,0,'',1,0,NULL);
INSERT INTO "results" VALUES(1593539066832355329,302291877896388608,906875633672388608,1.79999972005913352968e+09,2,'classic',0,0,'',1,0,NULL);
INSERT INTO "results" VALUES(1593539081671802880,302291877892194304,906875633676582912,1.83153572361100363732e+09,NULL,'classic',1,1,'1',1,0,NULL);
INSERT INTO "results" VALUES(1593539098763591680,302291877892194304,906875633672388608,1.79999972767245364191e+09,367,'classic',1,3,'3',1,0,NULL);
INSERT INTO "results" VALUES(1593539098927169537,302291877896388608,906875633676582912,1.79999972773350501061e+09,NULL,'classic',1,2,'2',1,0,NULL);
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
CREATE TABLE servers (
	id INTEGER NOT NULL, 
	shard_key INTEGER NOT NULL, 
	removed_at DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES(906875633680777216,216216000004,1831535723.78089);
CREATE TABLE settings (
	scope INTEGER NOT NULL, 
	timezone TEXT, 
	preset TEXT, 
	language TEXT, 
	max_minutes INTEGER, 
	daily_preset TEXT, 
	PRIMARY KEY (scope)
);
INSERT INTO "settings" VALUES(906875633668194304,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "settings" VALUES(906875633672388608,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE side_games (
	scope INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	game INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (scope, player)
);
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
INSERT INTO "standings" VALUES(906875633668194304,302291877896388608,'daily.1',1,2,-4294967294,0);
INSERT INTO "standings" VALUES(906875633668194304,302291877896388608,'daily.all',1,2,-4294967294,0);
INSERT INTO "standings" VALUES(906875633668194304,302291877892194304,'daily.1',2,4,-8589934588,0);
INSERT INTO "standings" VALUES(906875633668194304,302291877892194304,'daily.all',2,4,-8589934588,0);
INSERT INTO "standings" VALUES(906875633672388608,302291877896388608,'daily.1',1,2,-4294967294,0);
INSERT INTO "standings" VALUES(906875633672388608,302291877896388608,'daily.all',1,2,-4294967294,0);
INSERT INTO "standings" VALUES(906875633672388608,302291877892194304,'daily.1',2,4,-8589934588,0);
INSERT INTO "standings" VALUES(906875633672388608,302291877892194304,'daily.all',2,4,-8589934588,0);
INSERT INTO "standings" VALUES(906875633680777216,302291877892194304,'wins.1',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633680777216,302291877892194304,'wins.all',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633676582912,302291877892194304,'wins.week',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633676582912,302291877892194304,'wins.month',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633676582912,302291877892194304,'wins.1',1,0,-4294967296,0);
INSERT INTO "standings" VALUES(906875633676582912,302291877892194304,'wins.all',1,0,-4294967296,0);
CREATE INDEX games_with_news ON games (news_at, channel) WHERE news_at IS NOT NULL;
CREATE UNIQUE INDEX one_live_game ON games (channel) WHERE ended_at IS NULL;
CREATE INDEX games_with_reminders ON games (remind_at) WHERE remind_at IS NOT NULL;
CREATE INDEX games_by_channel ON games (channel, ended_at);
CREATE INDEX open_daily_boards ON games (scope, day) WHERE day IS NOT NULL AND ended_at IS NULL;
CREATE UNIQUE INDEX one_daily_attempt ON games (scope, owner, day);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX members_by_player ON members (player);
CREATE INDEX members_to_recount ON members (recount_at) WHERE recount_at IS NOT NULL;
CREATE INDEX members_to_recount_by_scope ON members (scope, recount_at) WHERE recount_at IS NOT NULL;
CREATE INDEX seasons_to_post ON seasons (post_at) WHERE post_at IS NOT NULL;
CREATE INDEX bars_by_player ON bars (player);
CREATE INDEX reminded_by_player ON reminded (player);
CREATE INDEX side_games_by_player ON side_games (player);
CREATE INDEX posts_with_drafts ON posts (draft) WHERE draft IS NOT NULL;
CREATE INDEX posts_due ON posts (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;
CREATE INDEX rated_pairs_by_time ON rated_pairs (at);
CREATE INDEX players_by_player ON players (player);
CREATE INDEX results_by_time ON results (scope, at);
CREATE INDEX results_by_player ON results (player, scope);
CREATE INDEX results_by_day ON results (scope, day) WHERE day IS NOT NULL;
CREATE INDEX standings_in_order ON standings (scope, board, sort_key, player);
COMMIT;

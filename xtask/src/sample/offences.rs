//! What is charged in the sample, how often, and what witnesses say about it.
//!
//! The thefts borrow each other's words on purpose, so that no learner finds them easy.

pub(super) struct Offence {
    pub(super) key: &'static str,
    /// Relative frequency before the law of larceny changed in 1827, and after.
    weight: [u32; 2],
    pub(super) charge: &'static str,
    pub(super) evidence: &'static str,
}

impl Offence {
    /// Its relative frequency on a day, which is written as `YYYYMMDD`.
    pub(super) fn weight_on(&self, date: u32) -> u32 {
        let [before, after] = self.weight;
        if date > 1827_0701 { after } else { before }
    }
}

const LARCENY: &str = "I {missed|lost} my {goods} from {the yard|the door|a cart|the passage}\
    ¦I saw the prisoner {take|snatch|lift} the {goods} and {walk off|run|make away}\
    ¦it was safe {an hour|ten minutes|a short time} before\
    ¦I am a pawnbroker, and {he} pledged {a|this} {goods} with me for {n} shillings\
    ¦{he} had it {under|inside} {his} {apron|coat|arm}¦it has my {mark|initials} upon it";

pub(super) const OFFENCES: [Offence; 21] = [
    Offence {
        key: "theft/simpleLarceny",
        weight: [0, 400],
        charge: "stealing, on the {day}, {n} {goods}s, value {money}, the goods of {victim}",
        evidence: LARCENY,
    },
    Offence {
        key: "theft/grandLarceny",
        weight: [400, 0],
        charge: "stealing, on the {day}, {one|a} {goods}, value {money}, the {goods|property} of {victim}",
        evidence: LARCENY,
    },
    Offence {
        key: "theft/pocketpicking",
        weight: [120, 130],
        charge: "stealing, on the {day}, 1 {handkerchief|watch|purse|snuff-box}, value {money}, the goods of {victim}{, from his person|, from the person|, from his person|}",
        evidence: "I felt a {tug|pull|twitch} at my pocket¦there was a {crowd|mob} {at the corner|round a fallen horse}\
            ¦I turned {round|sharp round} and {he} dropped my {handkerchief|purse}\
            ¦{he} was {close behind|pressing against} the gentleman¦{he} passed it to {a taller boy|a companion}",
    },
    Offence {
        key: "theft/stealingFromMaster",
        weight: [40, 100],
        charge: "stealing, on the {day}, {n} {goods}s, value {money}, the goods of {victim}{, {his} master|, {his} master|, {his} employer|}",
        evidence: "the prisoner was {n} months in my {service|employ}¦I searched {his} box, and found the {goods}\
            ¦I paid {him} {n} shillings a week¦{he} left without {warning|notice}¦I had marked the {goods} beforehand",
    },
    Offence {
        key: "theft/theftFromPlace",
        weight: [70, 45],
        charge: "stealing, on the {day}, {n} {goods}s, value {money}, the goods of {victim}{, in his dwelling-house|, from a barge|, in a lodging-room|}",
        evidence: "I let {him} a furnished room¦the {goods} was kept in {a drawer|the back parlour} up stairs\
            ¦the street door stood open¦I met {him} on the {stairs|landing} with a bundle",
    },
    Offence {
        key: "theft/shoplifting",
        weight: [20, 20],
        charge: "stealing, on the {day}, {n} yards of {ribbon|lace|calico}, value {money}, the goods of {victim}{, in his shop|}",
        evidence: "{he} asked to look at some {ribbon|lace|stockings}¦it lay on the counter¦{he} bought nothing\
            ¦I saw the end hang below {his} {cloak|apron}",
    },
    Offence {
        key: "theft/burglary",
        weight: [45, 35],
        charge: "{burglariously|burglariously|feloniously} breaking and entering the dwelling-house of {victim}, in the night of the {day}, and stealing {n} {goods}s",
        evidence: "I {bolted|fastened} the {door|shutters} and went to bed¦I was awoke by a noise below\
            ¦the marks fitted this {crow-bar|chisel}¦it was quite dark¦we found a {lantern|candle} and some matches",
    },
    Offence {
        key: "theft/housebreaking",
        weight: [25, 30],
        charge: "{feloniously |}breaking and entering the dwelling-house of {victim}, on the {day}, and stealing {n} {goods}s, value {money}",
        evidence: "I locked the door and went to {work|market}¦the {padlock|window} had been forced\
            ¦the marks fitted this {crow-bar|chisel}¦it was broad daylight¦{he} had {n} skeleton keys",
    },
    Offence {
        key: "theft/embezzlement",
        weight: [25, 40],
        charge: "{embezzling|embezzling|stealing} {money}, which {he} had received on account of {victim}, {his} master",
        evidence: "it was {his} duty to account to me every night¦I paid the prisoner, and {he} wrote this receipt\
            ¦there is no entry of it in the {book|ledger}¦the prisoner was {n} months in my {service|employ}",
    },
    Offence {
        key: "theft/receiving",
        weight: [15, 15],
        charge: "{feloniously |}receiving {n} {goods}s, the goods of {victim}, well knowing them to have been stolen",
        evidence: "{he} keeps a marine-store shop¦{he} gave {n} pence, and asked no questions\
            ¦the mark had been {picked|filed} out¦they were hid {in the cellar|under the bed}",
    },
    Offence {
        key: "theft/animalTheft",
        weight: [30, 25],
        charge: "stealing, on the {day}, 1 {mare|gelding|sheep|pig|goose}, {price|value} {money}, the {goods|property} of {victim}",
        evidence: "I saw it safe in the {field|stable} over night¦the gate was off its hinges\
            ¦{he} offered it for sale in the market¦I know the skin by the {brand|ochre}",
    },
    Offence {
        key: "violentTheft/robbery",
        weight: [25, 25],
        charge: "{a robbery on|feloniously assaulting} {victim}, putting him in fear, and taking from his person 1 {watch|purse|hat}, value {money}",
        evidence: "{he} knocked me down¦one held my {throat|arms} while the other rifled my pocket\
            ¦I cried {murder|stop thief}¦my face bled very much",
    },
    Offence {
        key: "royalOffences/coiningOffences",
        weight: [35, 55],
        charge: "{unlawfully uttering|having in {his} possession} a counterfeit {shilling|half-crown|sixpence}, well knowing it to be so",
        evidence: "{he} {tendered|put down} a shilling, and I gave the change¦I bent it, and told {him} it was bad\
            ¦these are both from one mould¦I kept it apart from other money",
    },
    Offence {
        key: "deception/forgery",
        weight: [20, 22],
        charge: "{forging and uttering|uttering} {an order|a request|a receipt} for {money}, with intent to defraud {victim}",
        evidence: "this is not my hand-writing¦I gave no one authority to sign for me\
            ¦{he} presented it at the counter¦we have no customer of that name",
    },
    Offence {
        key: "deception/fraud",
        weight: [15, 22],
        charge: "{unlawfully |}obtaining {n} {goods}s by false pretences, with intent to defraud {victim}",
        evidence: "{he} said {he} was sent by a customer¦I believed {him}, and let {him} have the {goods}\
            ¦I never sent {him} for any thing¦we have no customer of that name",
    },
    Offence {
        key: "breakingPeace/wounding",
        weight: [12, 26],
        charge: "feloniously {cutting and wounding|stabbing|assaulting} {victim}, with intent to do him some grievous bodily harm",
        evidence: "we had some words, and {he} drew a knife¦I am a surgeon, and dressed a wound on the {scalp|arm}\
            ¦my face bled very much¦{he} struck {twice|the first blow} with the poker",
    },
    Offence {
        key: "kill/manslaughter",
        weight: [10, 14],
        charge: "{feloniously killing and slaying|the manslaughter of} {victim}",
        evidence: "the deceased fell against the kerb¦I am a surgeon, and opened the body\
            ¦{he} was driving {very fast|on the wrong side}¦they fought {n} rounds",
    },
    Offence {
        key: "kill/murder",
        weight: [5, 4],
        charge: "the wilful murder of {victim}",
        evidence: "the deceased said he was dying¦I am a surgeon, and opened the body\
            ¦I had heard {him} threaten it¦there was blood on {his} sleeve",
    },
    Offence {
        key: "sexual/bigamy",
        weight: [8, 12],
        charge: "feloniously marrying {victim}, {his} first partner being then alive",
        evidence: "I was present at the wedding¦I produce the register of the parish\
            ¦{he} passed for single¦they lived together {n} years",
    },
    Offence {
        key: "damage/arson",
        weight: [2, 3],
        charge: "feloniously setting fire to {a stack of hay|the workshop}, the property of {victim}",
        evidence: "I saw smoke, and sent for the engine¦we found a {lantern|candle} and some matches\
            ¦the stock was insured for more than its worth",
    },
    Offence {
        key: "deception/perjury",
        weight: [3, 3],
        charge: "wilful and corrupt perjury",
        evidence: "I administered the oath¦I took down what {he} swore¦{he} was not there at all that day",
    },
];

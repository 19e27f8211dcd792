//! The words of the sample that belong to no one offence.
//!
//! In a phrase, `{a|b}` is a choice and `{name}` is filled in. `¦` separates whole phrases.

pub(super) const MEN: &str =
    "John|William|Thomas|James|George|Henry|Charles|Joseph|Samuel|Edward|Daniel|Peter";
pub(super) const WOMEN: &str = "Mary|Ann|Elizabeth|Sarah|Jane|Catherine|Ellen|Martha|Hannah|Susan";

/// Surnames are made of two halves, which gives the long tail of rare words that real text has.
pub(super) const SURNAME: &str = "{Ash|Black|Brad|Brom|Cald|Cran|Dun|Farn|Gold|Hal|Hart|Kings|Lang|Mar|\
    North|Oak|Pen|Rad|Shel|Stan|Thorn|Under|Wake|Whit}{bury|by|cott|croft|den|field|ford|grove|ham|hurst|\
    ley|low|more|ridge|stead|ton|well|wick|wood|worth}";

pub(super) const GOODS: &str = "coat|shirt|gown|shawl|sheet|blanket|spoon|kettle|candlestick|boot|hat|\
    watch|handkerchief|saw|basket|cheese|ham|book|apron|pillow|ring|umbrella|saucepan|bonnet";

pub(super) const MONTHS: &str =
    "January|February|March|April|May|June|July|August|September|October|November|December";

pub(super) const OPENING: &str = "I am a {trade}, and live in {street}¦I keep a shop in {street}\
    ¦I am a {policeman|constable|watchman}¦I lodge in {street}¦I am {servant|shopman|wife} to a {trade}";

pub(super) const TRADES: &str = "baker|butcher|carpenter|tailor|draper|grocer|shoemaker|carman|porter|\
    broker|cooper|weaver|saddler|chandler";

pub(super) const ANY_TRIAL: &str = "on the {day}, about {n} o'clock, I was in {street}\
    ¦I {followed|ran after|stopped} the prisoner¦I gave {him} {in charge|into custody}\
    ¦I took {him} to the {station-house|watch-house}¦I am {sure|certain} {he} is the person\
    ¦I had {never|often} seen {him} before¦{he} said {he} knew nothing about it\
    ¦I searched {him}, and found {n} pence¦it was {n} yards off¦I never lost sight of {him}\
    ¦I received information, and went to {street}¦{he} begged me to let {him} go\
    ¦I cannot swear to the {time|day|face}¦Mr. {surname} was with me¦this is the {goods}\
    ¦I said so before the Magistrate¦there was a lamp {opposite|near}";

pub(super) const DEFENCE: &str = "I {picked it up|bought it} in {street}¦I am innocent\
    ¦A man asked me to carry it¦I was out of work, and in great distress¦I was never near the place";

/// Themes that nothing tags, for ranking to find: how many trials in a hundred, and their words.
pub(super) const THEMES: [Theme; 3] = [
    Theme {
        percent: 7,
        phrases: "{he} was {very drunk|in liquor|tipsy|not sober}¦we had been drinking {gin|rum|porter} all the evening\
        ¦we went from one public-house to another¦I had {n} {pots of beer|glasses of gin}, and fell asleep in the tap-room",
    },
    Theme {
        percent: 3,
        phrases: "I am a sailor, and had just been paid off¦my ship lay in the {docks|river}\
        ¦the {mate|captain} sent me ashore¦we had come home from a long voyage",
    },
    Theme {
        percent: 2,
        phrases: "the boy was bound apprentice from the workhouse¦the child was {beaten with a strap|kept without food}\
        ¦the apprentice slept in the cellar, and was covered with bruises",
    },
];

pub(super) struct Theme {
    /// The share of trials that have it, of those with no earlier theme.
    pub(super) percent: u32,
    pub(super) phrases: &'static str,
}

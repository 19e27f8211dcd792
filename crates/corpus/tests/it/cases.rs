//! Charges, people and spans.

use oldbailey_corpus::{
    Case, Charge, Document, DocumentReader, Gender, Hide, SpanKind, TrialLabeller, TrialReader,
};

use crate::support::{Folder, fixture, paper, read};

/// Two people and two counts. Ann is acquitted of the murder and whipped for the theft.
const TRIAL: &str = r#"
    <join result="criminalCharge" targets="ann murder acquitted"/>
    <join result="criminalCharge" targets="ann theft convicted"/>
    <join result="criminalCharge" targets="ann  theft convicted"/>
    <join result="criminalCharge" targets="job murder convicted"/>
    <join result="criminalCharge" targets="job nothing convicted"/>
    <join result="criminalCharge" targets="kit theft"/>
    <persName id="ann" type="defendantName">ANN REED<interp type="gender" value="female"/>
      <interp type="age" value="31"/></persName>, <rs id="trade" type="occupation">spinster</rs>,
    and <persName id="job" type="defendantName">JOB REED<interp type="gender" value="male"/>
      <interp type="occupation" value="carter"/></persName> were indicted for
    <rs id="murder" type="offenceDescription"><interp type="offenceCategory" value="kill"/>
      <interp type="offenceSubcategory" value="murder"/>killing
      <persName id="kit" type="victimName">Kit Vane</persName></rs> and
    <rs id="theft" type="offenceDescription"><interp type="offenceCategory" value="theft"/>
      <interp type="offenceSubcategory" value="burglary"/>taking a clock</rs>.
    <rs id="acquitted" type="verdictDescription"><interp type="verdictCategory" value="notGuilty"/></rs>
    <rs id="convicted" type="verdictDescription"><interp type="verdictCategory" value="guilty"/></rs>
    <rs id="whip" type="punishmentDescription"><interp type="punishmentCategory" value="corporal"/>
      <interp type="punishmentSubcategory" value="whipping"/></rs>
    <join result="defendantPunishment" targets="ann whip"/>
    <join result="offenceVictim" targets="murder kit"/>
    <join result="persNameOccupation" targets="ann trade"/>"#;

fn with_fields() -> DocumentReader {
    DocumentReader {
        keep_fields: true,
        ..DocumentReader::default()
    }
}

fn document(reader: &DocumentReader) -> Document {
    let xml = paper(&[("t1", "18350105", TRIAL)]);
    read(reader, "paper.xml", xml).unwrap().remove(0)
}

fn describe(case: &Case, charge: &Charge) -> String {
    let mut parts: Vec<&str> = Vec::new();
    parts.extend(charge.defendant.map(|it| case.defendants[it].name.as_str()));
    parts.extend(charge.offence.as_deref());
    parts.extend(charge.verdict.as_deref());
    parts.extend(charge.sentences.iter().map(|it| it.as_str()));
    parts.extend(
        charge
            .victims
            .iter()
            .map(|&it| case.victims[it].name.as_str()),
    );
    parts.join(", ")
}

#[test]
fn a_charge_ties_a_defendant_to_an_offence_and_a_verdict() {
    let case = document(&with_fields()).case.unwrap();
    let charges: Vec<_> = case.charges.iter().map(|it| describe(&case, it)).collect();
    let expected = [
        "ANN REED, kill/murder, notGuilty, Kit Vane",
        "ANN REED, theft/burglary, guilty, corporal/whipping",
        "JOB REED, kill/murder, guilty, Kit Vane",
        "JOB REED, guilty",
        "theft/burglary",
    ];
    assert_eq!(charges, expected);
    let whole: Vec<_> = case.charges.iter().map(Charge::is_whole).collect();
    assert_eq!(whole, [true, true, true, false, false]);
}

#[test]
fn people_have_genders_ages_and_occupations() {
    let case = document(&with_fields()).case.unwrap();
    let [ann, job] = &case.defendants[..] else {
        panic!("{case:?}");
    };
    assert_eq!((ann.gender, ann.age), (Gender::Female, Some(31)));
    assert_eq!(ann.occupations, ["spinster"]);
    assert_eq!(job.occupations, ["carter"]);
}

#[test]
fn a_trial_has_the_case_of_its_document_unless_details_are_skipped() {
    let folder = Folder::new();
    let path = [folder.add("paper.xml", paper(&[("t1", "18350105", TRIAL)]))];
    let mut reader = TrialReader::default();
    let full = reader.read(&path).unwrap().trials.remove(0);
    assert_eq!(Some(full.case()), document(&with_fields()).case);

    reader.skip_details = true;
    let bare = reader.read(&path).unwrap().trials.remove(0);
    assert_eq!((bare.text, bare.offences), (full.text, full.offences));
    assert_eq!((bare.charges, bare.spans), (vec![], vec![]));
    assert_eq!(document(&DocumentReader::default()).case, None);
}

#[test]
fn a_trial_can_be_read_for_its_offences_alone() {
    let folder = Folder::new();
    let path = [folder.add("paper.xml", paper(&[("t1", "18350105", TRIAL)]))];
    let mut reader = TrialReader::default();
    for hide in ["charge", "names"] {
        reader.hide = hide.parse().unwrap();
        reader.offences_only = false;
        let full = reader.read(&path).unwrap().trials.remove(0);
        assert!(!full.defendants.is_empty() && !full.verdicts.is_empty());

        reader.offences_only = true;
        let bare = reader.read(&path).unwrap().trials.remove(0);
        assert_eq!((bare.text, bare.offences), (full.text, full.offences));
        assert!(bare.defendants.is_empty() && bare.verdicts.is_empty());
        assert!(bare.sentences.is_empty() && bare.charges.is_empty());
    }
}

#[test]
fn spans_mark_the_charge_and_the_names() {
    let Document { text, spans, .. } = document(&with_fields());
    let marked: Vec<_> = spans
        .iter()
        .map(|it| (it.kind, &text[it.range()]))
        .collect();
    let expected = [
        (SpanKind::Name, "ANN REED"),
        (SpanKind::Name, "JOB REED"),
        (SpanKind::Charge, "killing Kit Vane"),
        (SpanKind::Name, "Kit Vane"),
        (SpanKind::Charge, "taking a clock"),
    ];
    assert_eq!(marked, expected);

    let hide: Hide = "charge,names".parse().unwrap();
    let visible = hide.apply(&text, &spans);
    assert_eq!(visible, ", spinster, and were indicted for and .");
    assert_eq!(hide.gaps(&text, &spans), [0, 15, 33, 37]);
    assert_eq!(Hide::default().apply(&text, &spans), text);
    let hiding = DocumentReader {
        hide,
        ..with_fields()
    };
    assert_eq!(document(&hiding).text, visible);
}

#[test]
fn stored_documents_get_the_labels_that_reading_gives() {
    let sample = [fixture("sample")];
    let stored = serde_json::to_string(&with_fields().read(&sample).unwrap().documents).unwrap();
    for label in [None, Some("offence"), Some("category")] {
        let reader = DocumentReader {
            label: label.map(str::to_owned),
            offences: vec!["burglary".into(), "kill".into()],
            ..with_fields()
        };
        let labeller = TrialLabeller::new(&reader, []).unwrap();
        let mut documents: Vec<Document> = serde_json::from_str(&stored).unwrap();
        documents.retain_mut(|document| labeller.label(document));
        assert!(documents.len() > 10);
        assert!(
            documents == reader.read(&sample).unwrap().documents,
            "{label:?}"
        );
    }
}

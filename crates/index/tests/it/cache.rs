//! The cache changes no answer, whatever happens to it or to its input.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use oldbailey_corpus::{Dates, DocumentReader, TrialReader};
use oldbailey_index::{Cache, CacheEvent, Collection, Error};
use tempfile::TempDir;

use crate::{found, matches, sample};

/// Two of the sample's papers, which may be edited, and a cache.
pub(crate) struct Scene {
    folder: TempDir,
    events: Arc<Mutex<Vec<CacheEvent>>>,
    pub(crate) cache: Cache,
}

impl Scene {
    pub(crate) fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("papers")).unwrap();
        for name in ["18200412.xml", "18310407.xml"] {
            fs::copy(sample().join(name), folder.path().join("papers").join(name)).unwrap();
        }
        let events = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&events);
        let cache = Cache::new(folder.path().join("cache"))
            .with_observer(move |event| log.lock().unwrap().push(event));
        Self {
            folder,
            events,
            cache,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn open(&self) -> Collection {
        open(
            &DocumentReader::default(),
            &self.path("papers"),
            Some(&self.cache),
        )
    }

    fn afresh(&self) -> Collection {
        open(&DocumentReader::default(), &self.path("papers"), None)
    }

    fn times_added(&self) -> usize {
        let events = self.events.lock().unwrap();
        events
            .iter()
            .filter(|it| matches!(it, CacheEvent::Added(_)))
            .count()
    }

    pub(crate) fn files(&self, extension: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path("cache")).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        paths
            .filter(|path| path.extension().unwrap() == extension)
            .collect()
    }

    /// Changes a word, but not the file's size, inode or modification time.
    fn edit_slyly(&self, word: &str, other: &str) {
        let path = self.path("papers/18200412.xml");
        let modified = path.metadata().unwrap().modified().unwrap();
        fs::write(
            &path,
            fs::read_to_string(&path).unwrap().replace(word, other),
        )
        .unwrap();
        let file = File::options().write(true).open(&path).unwrap();
        file.set_modified(modified).unwrap();
    }
}

fn open(reader: &DocumentReader, path: &Path, cache: Option<&Cache>) -> Collection {
    Collection::open(reader.open(&[path]).unwrap(), cache)
        .unwrap()
        .collection
}

/// Something from every kind of block.
pub(crate) fn answers(collection: &Collection) -> String {
    let derived = collection.derived("test", || Ok(vec![vec![7; 100], vec![]]));
    format!(
        "{:?} {:?} {:?} {:?}",
        matches(collection, "\"the prisoner\" OR watch~ -shilling*"),
        found(collection, "*e* gender:female"),
        collection.documents().unwrap(),
        derived.unwrap(),
    )
}

#[test]
fn every_view_of_the_cache_is_what_the_reader_gives() {
    let scene = Scene::new();
    let the_1830s = Dates {
        decades: vec![1830],
        ..Dates::default()
    };
    let plain = DocumentReader {
        keep_fields: true,
        ..DocumentReader::default()
    };
    for reader in [
        plain.clone(),
        DocumentReader {
            dates: the_1830s.clone(),
            ..plain.clone()
        },
        DocumentReader {
            hide: "charge,names".parse().unwrap(),
            ..plain.clone()
        },
        DocumentReader {
            offences: vec!["burglary".into()],
            ..plain.clone()
        },
        DocumentReader {
            label: Some("category".into()),
            ..plain.clone()
        },
    ] {
        let wanted = reader.read(&[sample()]).unwrap().documents;
        assert!(!wanted.is_empty());
        for cache in [Some(&scene.cache), None] {
            let collection = open(&reader, &sample(), cache);
            assert!(collection.documents().unwrap() == wanted, "{reader:?}");
        }
    }
    assert_eq!(scene.times_added(), 1);

    let hide = "charge".parse().unwrap();
    let wanted = TrialReader {
        hide,
        ..TrialReader::default()
    }
    .read(&[sample()])
    .unwrap();
    let collection = open(&plain, &sample(), Some(&scene.cache)).hiding(hide);
    for (position, trial) in wanted.trials.into_iter().enumerate() {
        assert_eq!(collection.trial(position).unwrap(), Some(trial));
    }
}

#[test]
fn an_edit_that_keeps_the_size_and_time_is_seen() {
    let scene = Scene::new();
    assert_eq!(found(&scene.open(), "prisonex"), "");
    scene.edit_slyly("prisoner", "prisonex");
    assert_ne!(found(&scene.open(), "prisonex"), "");

    // Files that have lain still for a while are known by their stamps, and not read again.
    std::thread::sleep(Duration::from_millis(2100));
    scene.open();
    scene.edit_slyly("prisonex", "prisoney");
    assert_ne!(found(&scene.open(), "prisoney"), "");
    assert_eq!(scene.times_added(), 3);
}

#[test]
fn a_paper_that_is_added_renamed_or_removed_is_seen() {
    let scene = Scene::new();
    let before = scene.open().len();
    fs::copy(sample().join("18490611.xml"), scene.path("papers/new.xml")).unwrap();
    assert!(scene.open().len() > before);
    fs::rename(scene.path("papers/new.xml"), scene.path("papers/newer.xml")).unwrap();
    assert_eq!(answers(&scene.open()), answers(&scene.afresh()));
    fs::remove_file(scene.path("papers/newer.xml")).unwrap();
    assert_eq!(scene.open().len(), before);
}

#[test]
fn a_damaged_cache_gives_the_right_answer_and_is_mended() {
    let scene = Scene::new();
    let wanted = answers(&scene.afresh());
    assert_eq!(answers(&scene.open()), wanted);
    let damages: [fn(&mut Vec<u8>); 5] = [
        |bytes| bytes.clear(),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.fill(0),
        |bytes| bytes[20] ^= 1,
        |bytes| *bytes.last_mut().unwrap() = 0xff,
    ];
    for extension in ["corpus", "derived", "stamps"] {
        let path = &scene.files(extension)[0];
        let whole = fs::read(path).unwrap();
        for damage in damages {
            let mut bytes = whole.clone();
            damage(&mut bytes);
            fs::write(path, &bytes).unwrap();
            assert_eq!(answers(&scene.open()), wanted);
            assert!(fs::read(path).unwrap() != bytes);
        }
    }
}

#[test]
fn damage_while_it_is_open_changes_nothing_unless_the_input_has_changed_too() {
    let scene = Scene::new();
    let wanted = answers(&scene.afresh());
    let (first, second) = (scene.open(), scene.open());
    File::create(&scene.files("corpus")[0]).unwrap();
    assert_eq!(answers(&first), wanted);
    scene.edit_slyly("prisoner", "prisonex");
    assert!(matches!(second.documents(), Err(Error::Changed)));
}

#[test]
fn the_entry_of_another_corpus_is_not_taken_for_this_one() {
    let scene = Scene::new();
    scene.open();
    let old = scene.files("corpus").remove(0);
    scene.edit_slyly("prisoner", "prisonex");
    scene.open();
    let new = scene
        .files("corpus")
        .into_iter()
        .find(|it| *it != old)
        .unwrap();
    fs::copy(old, new).unwrap();
    assert_eq!(answers(&scene.open()), answers(&scene.afresh()));
}

#[test]
fn a_cache_that_cannot_be_written_says_so_and_changes_nothing() {
    let scene = Scene::new();
    fs::write(scene.path("cache"), "a file is in the way").unwrap();
    assert_eq!(answers(&scene.open()), answers(&scene.afresh()));
    let events = scene.events.lock().unwrap();
    assert!(matches!(events[..], [CacheEvent::Unwritable { .. }]));
}

#[test]
fn several_readers_can_fill_it_at_once() {
    let scene = Scene::new();
    let wanted = answers(&scene.afresh());
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_eq!(answers(&scene.open()), wanted));
        }
    });
    assert_eq!(
        (scene.files("corpus").len(), scene.files("draft").len()),
        (1, 0)
    );
}

#[test]
fn it_keeps_to_its_limit_and_deletes_only_its_own_files() {
    let mut scene = Scene::new();
    scene.open();
    fs::write(scene.path("cache/notes.corpus"), "mine").unwrap();
    let limit = scene.cache.usage().unwrap().bytes * 5 / 2;
    scene.cache = scene.cache.clone().with_limit(limit);
    for (word, other) in [
        ("prisoner", "prisonea"),
        ("prisonea", "prisoneb"),
        ("prisoneb", "prisonec"),
    ] {
        scene.edit_slyly(word, other);
        scene.open();
        assert!((1..=limit).contains(&scene.cache.usage().unwrap().bytes));
    }
    scene.cache.clear().unwrap();
    assert_eq!(scene.cache.usage().unwrap().bytes, 0);
    assert_eq!(scene.files("corpus"), [scene.path("cache/notes.corpus")]);
}

#[test]
fn a_users_documents_are_never_copied_into_it() {
    let scene = Scene::new();
    fs::write(scene.path("letters.csv"), "id,text\na,a secret\n").unwrap();
    for paths in [
        vec![scene.path("letters.csv")],
        vec![scene.path("letters.csv"), scene.path("papers")],
    ] {
        let inputs = DocumentReader::default().open(&paths).unwrap();
        let collection = Collection::open(inputs, Some(&scene.cache))
            .unwrap()
            .collection;
        assert_eq!(found(&collection, "secret id:a"), "a");
        collection
            .derived("test", || Ok(vec![b"secret".to_vec()]))
            .unwrap();
        assert!(!scene.path("cache").exists());
    }
}

#[test]
fn a_bad_paper_is_reported_as_it_is_without_a_cache() {
    let scene = Scene::new();
    fs::write(scene.path("papers/18500101.xml"), "<TEI.2><text>").unwrap();
    for skip_bad_files in [false, true] {
        let reader = DocumentReader {
            skip_bad_files,
            ..DocumentReader::default()
        };
        let [cached, fresh] = [Some(&scene.cache), None].map(|cache| {
            let inputs = reader.open(&[scene.path("papers")]).unwrap();
            format!("{:?}", Collection::open(inputs, cache))
        });
        assert_eq!(cached, fresh);
        assert!(fresh.contains("18500101.xml"));
    }
}

/// Unless only the version has changed, raise `FORMAT` in `open.rs` when this fails, so that no cache of the
/// old kind is used.
#[test]
fn the_same_papers_give_the_same_store() {
    let scene = Scene::new();
    let mut digests = Vec::new();
    for threads in [1, 3] {
        scene.cache.clear().unwrap();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| open(&DocumentReader::default(), &sample(), Some(&scene.cache)));
        let bytes = fs::read(&scene.files("corpus")[0]).unwrap();
        digests.push(xxhash_rust::xxh3::xxh3_64(&bytes));
    }
    assert_eq!(digests[0], digests[1]);
    insta::assert_snapshot!(format!("{:016x}", digests[0]));
}

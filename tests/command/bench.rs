use crate::Folder;
use crate::puzzles::*;

#[test]
fn bench_reports_every_case_in_each_form() {
    let folder = Folder::new();
    let name = if cfg!(windows) { "a&b.txt" } else { "<a&b>.txt" };
    folder.write(name, format!("{EASY}\n{TWO_WAYS}\n?\n{CONFLICTING}\n"));
    let ran = folder.run(
        &format!("bench {name} --threads 300 --kernel portable --seconds 1 --json out.json --svg out.svg"),
        "",
    );
    let table = ran.exits(0).says("outnumber").says("malformed records are left out").out;
    assert!(table.contains("uniqueness proved"), "{table}");
    assert_eq!(table.matches(&format!("{name}  portable")).count(), 4, "{table}");

    let json = folder.json("out.json");
    assert_eq!(json["version"], 1);
    assert_eq!(json["results"][0]["speedup"], 1.0);
    assert_eq!(json["results"][3]["stage"], "pipeline");
    let rate = |sample: &serde_json::Value| {
        sample["puzzles"].as_f64().unwrap() / sample["seconds"].as_f64().unwrap()
    };
    let mut rates: Vec<f64> = json["results"][1]["samples"].as_array().unwrap().iter().map(rate).collect();
    rates.sort_by(f64::total_cmp);
    assert!((rates[4] / json["results"][1]["puzzles_per_second"].as_f64().unwrap() - 1.0).abs() < 1e-9);
    assert!(folder.read("out.svg").contains(if cfg!(windows) {
        "a&amp;b.txt"
    } else {
        "&lt;a&amp;b&gt;.txt"
    }));
}

#[test]
fn bench_needs_no_files() {
    let table = Folder::new().run("bench --threads 1 --seconds 1 --first", "").exits(0).out;
    assert!(
        ["\neasy ", "\nminimal ", "\nhard ", "not proved"].iter().all(|text| table.contains(text)),
        "{table}"
    );
}

#[test]
fn bench_sweeps_threads_for_every_job() {
    let folder = Folder::new();
    folder.write("set.txt", format!("{EASY}\n{TWO_WAYS}\n{CONFLICTING}\n"));
    std::thread::scope(|scope| {
        for job in ["check", "count", "canon", "dedup", "shuffle", "generate"] {
            let (folder, file) = (&folder, if job == "generate" { "" } else { " set.txt" });
            scope.spawn(move || {
                folder
                    .run(&format!("bench --job {job} --threads 2 --seconds 1 --json {job}.json{file}"), "")
                    .exits(0);
                let json = folder.json(&format!("{job}.json"));
                assert_eq!(json["job"], job);
                assert_eq!(json["results"][3]["threads"], 2);
            });
        }
    });
    folder.run("bench --job generate set.txt", "").exits(2).says("reads no files");
    folder.run("bench --job canon --first", "").exits(2).says("--first");
}

use crate::Folder;
use crate::puzzles::*;

#[test]
fn bench_reports_every_case_in_each_form() {
    let folder = Folder::new();
    folder.write("<a&b>.txt", format!("{EASY}\n{TWO_WAYS}\n?\n{CONFLICTING}\n"));
    let ran = folder
        .run("bench <a&b>.txt --threads 300 --kernel portable --seconds 1 --json out.json --svg out.svg", "");
    let table = ran.exits(0).says("outnumber").says("malformed records are left out").out;
    assert!(
        table.contains("uniqueness proved") && table.matches("<a&b>.txt  portable").count() == 4,
        "{table}"
    );

    let json = folder.json("out.json");
    assert!(
        json["version"] == 1
            && json["results"][0]["speedup"] == 1.0
            && json["results"][3]["stage"] == "pipeline"
    );
    let rate = |sample: &serde_json::Value| {
        sample["puzzles"].as_f64().unwrap() / sample["seconds"].as_f64().unwrap()
    };
    let mut rates: Vec<f64> = json["results"][1]["samples"].as_array().unwrap().iter().map(rate).collect();
    rates.sort_by(f64::total_cmp);
    assert!((rates[4] / json["results"][1]["puzzles_per_second"].as_f64().unwrap() - 1.0).abs() < 1e-9);
    assert!(folder.read("out.svg").contains("&lt;a&amp;b&gt;.txt"));
}

#[test]
fn bench_needs_no_files() {
    let table = Folder::new().run("bench --threads 1 --seconds 1 --first", "").exits(0).out;
    assert!(
        ["\neasy ", "\nminimal ", "\nhard ", "not proved"].iter().all(|text| table.contains(text)),
        "{table}"
    );
}

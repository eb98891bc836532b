use super::*;

#[test]
fn worlds_that_differ_only_in_one_part_of_a_life_have_different_hashes() {
    let gem = "[[spawn]]\nitem = 'gem'\nat = [0, 0]";
    let bait = "[[spawn]]\nitem = 'bait'\nat = [0, 0]";
    for (what, keys) in [
        ("a need", "needs.thirst = {}\nstimuli.thirst = 0.X"),
        ("a need's weight", "needs.thirst = {}\npersonality.thirst = 0.X"),
        ("a trait", "traits.nerve = 0.X"),
        ("a step's progress", "reactions.job.do = ['wait X0']"),
        ("a reaction's rest", "reactions.job = { do = ['wait'], every = X0 }"),
        ("a state", "states = { s3 = {}, s4 = {} }\nreactions.job.do = ['become sX']"),
        ("a state's time", "states.cross.lasts = X0\nreactions.job.do = ['become cross']"),
        ("portions", &format!("[items.gem]\nportions = X\n{gem}")),
        ("rotting", &format!("[items.gem]\nrots = X0\n{gem}")),
        ("cargo", &format!("reactions.job.do = ['take gem', 'wait 60']\n[items.gem]\nportions = X\n{gem}")),
        ("trust", "memory = { wound = 0.X, places = 0 }"),
        ("a place", "memory = { lasts = X0, individuals = 0 }"),
        ("bait", &format!("[items.bait]\nportions = X\n{bait}")),
        ("a call in mind", "reactions.job.do = ['call hey']\n[calls.hey]\nheeded_by = 'ant'\nlasts = X0"),
    ] {
        let hash = |digit: &str| {
            let mut sim = ant(
                "a.a#@",
                &format!("walk = 0\nrun = 0\nreactions.flee = false\n{}", keys.replace('X', digit)),
            );
            sim.run(45);
            sim.hurt(1, Some(PLAYER));
            sim.world.hash()
        };
        assert!(hash("3") == hash("3") && hash("3") != hash("4"), "{what}");
    }
}

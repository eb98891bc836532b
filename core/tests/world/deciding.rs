use tinyfauna_core::world::{FactorId, Reason};

use crate::world::sim::*;

const BOAR: &str = "
    player.toughness = 1
    [species.boar]
    attacks = ['player']
    roam = 'still'
    senses.view = 360
    TIRELESS
    stimuli = { hunger = 1, aggression = 0.8, caution = 0.9 }
    [species.boar.reactions.attack]
    health = { veto = true, curve = 'logistic', midpoint = 0.3, steepness = 14 }
    hunger = 0.5
    aggression = { weight = 1, curve = 'logistic' }
    caution = { weight = 1, curve = 'power', exponent = 0.125, falling = true }
    [species.boar.personality]
";

/// The share of meetings that end in an attack, and the mean of the stated probabilities.
fn meetings(personality: &str, health: u8) -> (f64, f64) {
    let compiled = compile("...b.@", &format!("{BOAR}{personality}"));
    let (mut attacks, mut stated) = (0.0, 0.0);
    for seed in 0..1000 {
        let mut sim = Sim::of(&compiled, seed);
        sim.feel(Stimulus::Health, health);
        let story = sim.story(60);
        assert_eq!(sim.count("rolled"), 1, "one roll an encounter");
        let chance = sim
            .events
            .iter()
            .find_map(|event| if let Event::Rolled { chance, .. } = event { Some(*chance) } else { None });
        stated += share(chance.unwrap()) / 1000.0;
        attacks += f64::from(u8::from(sim.count("bit") > 0)) / 1000.0;
        assert!(sim.count("bit") > 0 || story.contains(&Action::Flee) || story.contains(&Action::KeepAway));
    }
    (attacks, stated)
}

#[test]
fn attacks_over_many_encounters_match_the_stated_probability() {
    let (attacks, stated) = meetings("hunger = 1\naggression = 1\ncaution = 1", 100);
    let logistic = |x: f64| 1.0 / (1.0 + (-10.0 * (x - 0.5)).exp());
    let aggression = (logistic(0.8) - logistic(0.0)) / (logistic(1.0) - logistic(0.0));
    let formula = (0.5 + aggression + 1.0 - 0.9f64.powf(0.125)) / 2.5;
    assert!(
        (stated - formula).abs() < 0.005 && (attacks - stated).abs() < 0.04,
        "{attacks} {stated} {formula}"
    );
}

#[test]
fn a_fierce_boar_nearly_always_attacks_and_a_timid_one_hardly_ever_however_hungry() {
    assert!(meetings("hunger = 0.5\naggression = 1\ncaution = 0.05", 100).0 > 0.8);
    assert!(meetings("hunger = 0.02\naggression = 0.01\ncaution = 1", 100).0 < 0.05);
}

#[test]
fn a_nearly_dead_boar_does_not_attack_whatever_else_it_feels() {
    assert!(meetings("hunger = 1\naggression = 1\ncaution = 0", 5).0 < 0.1);
    assert!(meetings("hunger = 1\naggression = 1\ncaution = 0", 100).0 > 0.95);
}

#[test]
fn a_wound_rolls_again_and_so_does_meeting_anew() {
    let mut sim = Sim::new("b.@..................", &format!("{BOAR}\n[species.boar.home]\nrange = 1"));
    sim.run(30);
    sim.world.damage(sim.first().id(), Score::percent(1), Some(PLAYER)).unwrap();
    sim.run(30);
    assert_eq!(sim.count("rolled"), 2);
    sim.world.place(PLAYER, Tile::new(20, 0).centre()).unwrap();
    sim.until(600, |sim| sim.first().target().is_none()).unwrap();
    sim.world.place(PLAYER, sim.first().position() + Vector::from_pixels(20, 0)).unwrap();
    sim.run(10);
    assert_eq!(sim.count("rolled"), 3);
}

#[test]
fn running_tires_wounds_frighten_and_rest_restores() {
    let mut sim = Sim::new(
        &field(60, 3, &[('@', 0, 1), ('d', 1, 1)]),
        "[species.deer]\nstimuli.fatigue = 0\nlife = { stamina = 4, awake = 0, heal = 10 }",
    );
    let feels = |sim: &Sim, stimulus| share(sim.first().stimulus(stimulus));
    sim.world.damage(sim.first().id(), Score::percent(30), Some(PLAYER)).unwrap();
    assert!(feels(&sim, Stimulus::Fear) > 0.9 && feels(&sim, Stimulus::Caution) > 0.5);
    sim.run(100);
    assert!(feels(&sim, Stimulus::Fatigue) > 0.6);
    sim.until(300, |sim| sim.first().action() == Action::Rest).unwrap();
    sim.until(400, |sim| sim.first().action() != Action::Rest).unwrap();
    assert!(feels(&sim, Stimulus::Fatigue) < 0.06 && feels(&sim, Stimulus::Health) > 0.95);
}

#[test]
fn a_spent_player_slows_to_a_walk() {
    let mut sim = Sim::new(&field(60, 1, &[('@', 0, 0)]), "player.life.stamina = 2");
    sim.input = Input::new().towards(1, 0).with_gait(Gait::Sprint);
    let ticks = sim.until(200, |sim| sim.player().gait() == Gait::Walk).unwrap();
    assert!((56..=72).contains(&ticks) && (pixels(sim.player().speed()) - 1.4).abs() < 0.01);
}

#[test]
fn with_hunger_and_fatigue_both_high_a_meal_and_a_rest_both_finish() {
    let rest = "[species.rabbit]\neats = ['grass']\nsenses.smell = 256\nhome.den = true\nstimuli = { hunger = 0.9, fatigue = 0.95 }\nlife.hunger = 300";
    let compiled = compile("r..........,,\n...........,,", rest);
    for seed in SEEDS {
        let mut sim = Sim::of(&compiled, seed);
        let log = sim.sample(1800, |sim| {
            let [hunger, fatigue] =
                [Stimulus::Hunger, Stimulus::Fatigue].map(|need| share(sim.first().stimulus(need)));
            (sim.first().action(), hunger, fatigue)
        });
        assert!(
            log.iter().any(|entry| entry.1 < 0.05) && log.iter().any(|entry| entry.2 < 0.05),
            "seed {seed}"
        );
        let errand = |action| match action {
            Action::Forage | Action::Eat => Some("meal"),
            Action::GoHome | Action::Rest => Some("rest"),
            _ => None,
        };
        let mut errands: Vec<_> = log.iter().filter_map(|entry| errand(entry.0)).collect();
        errands.dedup();
        assert_eq!(errands.len(), 2, "seed {seed}: {errands:?}");
    }
}

const HUNGRY: &str =
    "[species.rabbit]\neats = ['grass']\nsenses.smell = 200\nstimuli = { hunger = 0.9, fatigue = 0 }";

#[test]
fn nearer_food_that_appears_mid_walk_is_taken_instead() {
    let compiled = compile(".....r..........,", HUNGRY);
    let mut sim = Sim::of(&compiled, 1);
    sim.run(40);
    assert_eq!(sim.first().destination(), Some(Tile::new(16, 0).centre()));
    sim.world.set_terrain(Tile::new(4, 0), compiled.scene().find_terrain("grass").unwrap()).unwrap();
    sim.until(200, |sim| sim.count("ate") == 1).unwrap();
    assert!(!sim.world.has_food(Tile::new(4, 0)) && sim.world.has_food(Tile::new(16, 0)));
}

#[test]
fn between_two_foods_equally_far_it_does_not_dither() {
    let compiled = compile(",.....r.....,", HUNGRY);
    for seed in SEEDS {
        let mut sim = Sim::of(&compiled, seed);
        sim.run(4);
        let mut goals = sim.sample(96, |sim| sim.first().destination().unwrap());
        goals.dedup();
        assert_eq!(goals.len(), 1);
        assert!(sim.until(100, |sim| sim.count("ate") == 1).is_some());
    }
}

#[test]
fn food_sealed_in_walls_is_given_up_for_food_that_is_not() {
    let compiled = compile("###.......\n#,#r.....,\n###.......", HUNGRY);
    for seed in SEEDS {
        let mut sim = Sim::of(&compiled, seed);
        assert!(sim.until(220, |sim| sim.count("ate") == 1).is_some(), "seed {seed}");
    }
}

#[test]
fn a_games_own_stimulus_drives_its_own_action() {
    let mut sim = Sim::new("c.........", "[species.cow]\nTIRELESS\nreactions.custom1 = { custom1 = 1 }");
    assert!(!sim.story(100).contains(&Action::Custom1));
    sim.feel(Stimulus::Custom1, 90);
    sim.until(8, |sim| sim.first().action() == Action::Custom1).unwrap();
    sim.world.set_goal(sim.first().id(), Some(Tile::new(9, 0).centre())).unwrap();
    sim.run(300);
    assert!(distance(sim.first().position(), Tile::new(9, 0).centre()) < 0.2);
}

#[test]
fn an_explanation_recomputes_to_its_scores_names_the_winner_and_changes_nothing() {
    let rest = format!(
        "{}\n[species.rabbit]\neats = ['grass']\nfears = ['boar']\nthink = 1",
        BOAR.replace("TIRELESS", "eats = ['grass']")
    );
    let mut sim = Sim::new(",,......\n.r.b...@\n,,...,,.", &rest);
    let mut winners = std::collections::BTreeSet::new();
    for _ in 0..900 {
        sim.run(1);
        let hash = sim.world.hash();
        for creature in sim.world.creatures() {
            let (mut veto, mut sum, mut weights, mut totals) = (1.0, 0.0, 0.0, Vec::new());
            let decision = sim.world.explain(creature.id(), |step| match step {
                Reason::Factor {
                    factor: FactorId::Stimulus(stimulus),
                    input,
                    curve,
                    output,
                    weight,
                    veto: is_veto,
                    ..
                } => {
                    assert_eq!(curve.at(input), output);
                    assert!(input == creature.stimulus(stimulus));
                    if is_veto {
                        veto *= share(output);
                    } else {
                        (sum, weights) = (sum + share(weight) * share(output), weights + share(weight));
                    }
                }
                Reason::Option { reaction, scale, score, bonus, available, .. } => {
                    let mean = if weights > 0.0 { sum / weights } else { 1.0 };
                    assert!((share(scale) * veto * mean - share(score)).abs() < 0.001);
                    (veto, sum, weights) = (1.0, 0.0, 0.0);
                    if available {
                        totals.push((
                            std::cmp::Reverse(u32::from(score.to_bits()) + u32::from(bonus.to_bits())),
                            reaction,
                        ));
                    }
                }
                _ => {}
            });
            totals.sort_by_key(|total| total.0);
            let decision = decision.unwrap();
            assert_eq!(decision.winner(), totals[0].1);
            assert_eq!(decision.runner_up(), totals.get(1).map(|total| total.1));
            assert_eq!(decision.action(), creature.action());
            winners.insert(decision.winner());
        }
        assert_eq!(sim.world.hash(), hash);
    }
    assert!(winners.len() >= 4, "{winners:?}");
    assert_eq!(sim.world.explain(PLAYER, |_| {}), None);
}

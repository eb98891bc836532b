//! `tinyfauna explain`

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use serde_json::{Map, Value, json};
use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Creature, CreatureId, Event};

use crate::awareness;
use crate::decision::{Explanation, doing, title, zone_name};
use crate::events::joined;
use crate::output::Output;
use crate::report::Outcome;
use crate::scene::{Game, SceneFile};
use crate::script::Script;
use crate::table::Table;
use crate::text::json_line;
use crate::trace::{Body, by_name};
use crate::units::fraction;
use crate::warnings::load_and_warn;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A built-in scene or a TOML file
    scene: PathBuf,
    /// The seed [default: the scene's own, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The player's buttons, as for `run`
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The tick to stop at
    #[arg(long, value_name = "N")]
    tick: u32,
    /// The animal's id, as `run --trace` and the window give it
    #[arg(long, value_name = "ID")]
    creature: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let scene = load_and_warn(&args.scene)?;
    let script = Script::load(args.input.as_deref())?;
    let (mut game, id) = (scene.start(args.seed)?, CreatureId::new(args.creature));
    let mut died = None;
    for (tick, buttons) in (1..=args.tick).zip(script.buttons()) {
        game.tick_with(script.press(&game, buttons), |event| {
            if matches!(event, Event::Died { creature, .. } if creature == id) {
                died = Some(tick);
            }
        });
    }
    let found = game.world().creature(id).and_then(|one| Some((one, Explanation::of(&scene, &game, one)?)));
    let Some((creature, explanation)) = found else {
        let cause = match (game.world().creature(id), died) {
            (Some(creature), _) if creature.is_player() => anyhow!("{id} is a player, who decides nothing"),
            (_, Some(tick)) => anyhow!("creature {id} died at tick {tick}"),
            _ => anyhow!("there is no creature {id} at tick {}", args.tick),
        };
        bail!("{cause}\n{}", the_living(&scene, &game));
    };
    if args.json {
        Output::print(json_line(&as_json(&scene, &game, creature, &explanation))?)?;
    } else {
        Output::print(as_text(&scene, &game, creature, &explanation))?;
    }
    Ok(Outcome::Success)
}

/// The first few ids of each species.
fn the_living(scene: &SceneFile, game: &Game) -> String {
    const SHOWN: usize = 8;
    let lines = scene.animals().filter_map(|(species, name)| {
        let of_species = game.world().creatures().filter(|creature| creature.species() == species);
        let ids: Vec<_> = of_species.take(SHOWN).map(|creature| creature.id().to_string()).collect();
        let more = if game.world().population(species) as usize > SHOWN { ", ..." } else { "" };
        (!ids.is_empty()).then(|| format!("{name}: {}{more}", ids.join(", ")))
    });
    match lines.collect::<Vec<_>>().join("\n") {
        none if none.is_empty() => "no animal is alive then".into(),
        some => format!("alive then:\n{some}"),
    }
}

fn as_text(scene: &SceneFile, game: &Game, creature: Creature<'_>, explanation: &Explanation<'_>) -> String {
    let figure = |score: Score| format!("{:.3}", fraction(score));
    let mut stimuli = Table::with_heading(["stimulus", "now", "personality"]);
    for stimulus in explanation.stimuli() {
        let (now, character) = (creature.stimulus(stimulus), creature.personality(stimulus));
        stimuli.row([stimulus.name().into(), figure(now), figure(character)]);
    }
    let own = scene.words().needs_of(creature).chain(scene.words().traits_of(creature));
    own.chain(explanation.circumstances()).for_each(|(name, now)| stimuli.row([name.into(), figure(now)]));
    let aware = awareness::lines(scene, game, creature, |other| title(scene, other));
    let aware: String = aware.iter().map(|(title, line)| format!("{title}: {line}\n")).collect();
    let mut options =
        Table::with_heading(["option", "input", "curve", "weight", "scale", "score", "bonus", ""]);
    for choice in &explanation.options {
        let totals = [choice.scale, choice.score, choice.bonus].map(figure);
        let start = [choice.name, "", "", ""].map(String::from);
        options.row(start.into_iter().chain(totals).chain([explanation.verdict(choice).into()]));
        for factor in &choice.factors {
            let weight = if factor.veto { "veto".into() } else { figure(factor.weight) };
            let name = format!("  {}", factor.name);
            options.row([name, figure(factor.input), figure(factor.output), weight]);
        }
    }
    let roll = explanation.roll().map(|roll| roll + "\n").unwrap_or_default();
    format!(
        "{} at tick {} of {}, seed {}\n{}\n{aware}\n{stimuli}\n{options}\n{}\n{roll}",
        title(scene, creature),
        game.now(),
        scene.name(),
        game.seed(),
        doing(scene, game, creature),
        explanation.summary(),
    )
}

fn as_json(scene: &SceneFile, game: &Game, creature: Creature<'_>, explanation: &Explanation<'_>) -> Value {
    let by_stimulus = |read: &dyn Fn(Stimulus) -> Score| -> Map<_, _> {
        explanation.stimuli().into_iter().map(|one| (one.name().into(), fraction(read(one)).into())).collect()
    };
    let options = explanation.options.iter().map(|choice| {
        let factors = choice.factors.iter().map(|factor| {
            json!({
                "stimulus": factor.name,
                "input": fraction(factor.input),
                "output": fraction(factor.output),
                "weight": fraction(factor.weight),
                "veto": factor.veto,
            })
        });
        json!({
            "action": choice.name,
            "factors": factors.collect::<Value>(),
            "scale": fraction(choice.scale),
            "score": fraction(choice.score),
            "bonus": fraction(choice.bonus),
            "available": choice.available,
        })
    });
    let (decision, (winner, runner_up, next)) = (&explanation.decision, explanation.ranking());
    let fields = json!({
        "scene": scene.name(),
        "seed": game.seed(),
        "tick": game.now(),
        "creature": Body::new(scene, creature),
        "zone": zone_name(creature.zone()),
        "stimuli": by_stimulus(&|stimulus| creature.stimulus(stimulus)),
        "personality": by_stimulus(&|stimulus| creature.personality(stimulus)),
        "options": options.collect::<Value>(),
        "winner": winner,
        "runner_up": runner_up,
        "roll": decision.roll().map(|roll| {
            json!({ "chance": fraction(roll.chance()), "rolled": fraction(roll.rolled()), "attacks": roll.attacks() })
        }),
        "next": next,
        "pressing_need": explanation.pressing_need,
        "gauges": by_name(explanation.circumstances()),
    });
    joined(fields, awareness::fields(scene, game, creature))
}

use tinyfauna_core::map::{Grid, TextMap, Tile};
use tinyfauna_core::math::{Angle, Ticks, Vector};
use tinyfauna_core::motion::{Body, Follower, Going, Node, Patrol};

use crate::library::{Room, distance, pixels, tile};

fn route(tiles: &[(u16, u16)], radius: f64) -> Vec<Node> {
    tiles.iter().map(|&(x, y)| Node::new(tile(x, y)).with_radius(pixels(radius))).collect()
}

fn hurrying() -> Patrol {
    let mut patrol = Patrol::new(Ticks::seconds(1));
    patrol.set_goal(true);
    patrol
}

/// Each tick's body and next node, until the route ends or 3,000 ticks pass.
fn walk(
    grid: &impl Grid,
    route: &[Node],
    mut patrol: Patrol,
    mut body: Body,
    speed: f64,
) -> Vec<(Body, usize)> {
    let step = |_| {
        body.follow(grid, patrol.course(grid, route, &body, pixels(speed))?);
        Some((body, patrol.next_node()))
    };
    (0..3000).map_while(step).collect()
}

const SQUARE: [(u16, u16); 4] = [(6, 1), (6, 6), (1, 6), (1, 1)];

#[test]
fn nodes_are_visited_in_order_with_pauses_only_without_a_goal() {
    for (patrol, pause) in [(Patrol::new(Ticks::seconds(1)), 30), (hurrying(), 0)] {
        let route = route(&SQUARE, 0.0);
        let way = walk(&Room(8), &route, patrol.closed(), Body::new(tile(1, 1)), 2.0);
        for (leg, ticks) in way.chunk_by(|a, b| a.1 == b.1).enumerate().skip(1).take(12) {
            let node = route[(leg - 1) % 4].position();
            let still: Vec<_> =
                ticks.iter().filter(|(body, _)| distance(body.position(), node) < 0.3).collect();
            assert_eq!((ticks[0].1, still.len()), (leg % 4, pause));
            assert_eq!(still.iter().any(|(body, _)| body.heading() != still[0].0.heading()), pause > 0);
            assert!(distance(ticks[ticks.len() - 1].0.position(), route[leg % 4].position()) < 0.3);
        }
    }
}

#[test]
fn a_node_radius_shortens_the_trip() {
    let ticks =
        |radius| walk(&Room(8), &route(&SQUARE, radius), hurrying(), Body::new(tile(1, 1)), 2.0).len();
    assert_eq!(ticks(0.0), 160);
    assert!(ticks(24.0) < 120, "{}", ticks(24.0));
}

#[test]
fn long_steps_and_wide_turning_circles_still_end_the_route() {
    for (speed, turn) in [(15.0, 180), (15.0, 5), (3.0, 2), (0.5, 1)] {
        for radius in [0.0, 2.0] {
            let route = route(&[(30, 30), (31, 30), (30, 30), (30, 31)], radius);
            let body = Body::new(tile(28, 27)).with_turn_rate(Angle::from_degrees(turn));
            let way = walk(&Room(60), &route, hurrying(), body, speed);
            assert!(way.len() < 1500, "speed {speed}, turn {turn}, radius {radius}");
            assert!(distance(way[way.len() - 1].0.position(), tile(30, 31)) <= radius + 0.3);
        }
    }
}

#[test]
fn a_radius_wider_than_a_corridor_never_leads_into_its_wall() {
    let map = TextMap::new(&[
        "......", //
        "#####.", //
        "#####.", //
        "#####.", //
        "......",
    ]);
    for (radius, size) in [(40.0, 4.0), (200.0, 4.0), (200.0, 7.0)] {
        let mut route = route(&[(5, 0), (5, 4)], radius);
        route.push(Node::new(tile(0, 4)));
        let body = Body::new(tile(0, 0)).with_radius(pixels(size)).with_turn_rate(Angle::from_degrees(18));
        let way = walk(&map, &route, hurrying(), body, 2.0);
        let corners = [45, 135, 225, 315]
            .map(|degrees| Vector::polar(Angle::from_degrees(degrees), pixels(size * 1.41)));
        let is_open = |point| Tile::at(point).is_some_and(|tile| map.is_open(tile));
        assert!(way.iter().all(|(body, _)| corners.iter().all(|&corner| is_open(body.position() + corner))));
        assert!(
            way.len() < 130 && distance(way[way.len() - 1].0.position(), tile(0, 4)) < 0.3,
            "{}",
            way.len()
        );
    }
}

const YARD: TextMap<'_> =
    TextMap::new(&[".......", ".#####.", ".#...#.", ".#...#.", ".......", "####+##", "......."]);

/// The nodes that a walker with a follower makes for in turn, and how its last tick went.
fn steered(route: &[Node], mut patrol: Patrol, mut body: Body) -> (Vec<usize>, Going) {
    let mut follower = Follower::new(vec![0; Follower::words(YARD.size())]);
    let (mut nodes, mut going) = (vec![0], Going::Waiting);
    for _ in 0..600 {
        going = patrol.steer(&YARD, route, &body, pixels(2.0), &mut follower);
        if let Going::On(course) = going {
            body.follow(&YARD, course);
        }
        nodes.push(patrol.next_node());
    }
    nodes.dedup();
    (nodes, going)
}

#[test]
fn a_displaced_patrol_gets_round_a_wall_with_a_follower() {
    let (route, patrol) = (route(&[(3, 0), (6, 0)], 0.0), Patrol::new(Ticks::seconds(1)).closed());
    let body = Body::new(tile(3, 2)).with_turn_rate(Angle::from_degrees(18));
    assert!(walk(&YARD, &route, patrol, body, 2.0).iter().all(|&(_, next)| next == 0));
    assert!(steered(&route, patrol, body).0.starts_with(&[0, 1, 0, 1, 0]));
}

#[test]
fn a_steered_patrol_passes_a_node_in_a_wall_and_stops_at_one_that_is_cut_off() {
    let body = Body::new(tile(3, 2));
    assert_eq!(steered(&route(&[(1, 2), (6, 0)], 0.0), hurrying(), body), (vec![0, 1, 2], Going::Arrived));
    assert_eq!(steered(&route(&[(6, 0), (0, 6)], 0.0), hurrying(), body), (vec![0, 1], Going::NoWay));
}

use tinyfauna_core::{map::*, math::*, motion::*, senses::*};

pub struct Wolf {
    pub body: Body,
    zone: Zone,
    nose: Tracker,
}

impl Wolf {
    pub fn new(at: Vector) -> Self {
        let nose = Tracker::new(Length::from_pixels(20), Ticks::seconds(3));
        Self { body: Body::new(at), zone: Zone::Grey, nose }
    }

    /// Stalks and charges prey that it sees, and tracks prey that it does not. True if it can bite.
    pub fn hunt(&mut self, map: &impl Grid, trails: &Trails<64>, prey: Vector) -> bool {
        let here = self.body.position();
        let zone = Zones::from_pixels(96, 40, 12).classify(self.zone, here, prey);
        self.zone = if line_of_sight(map, here, prey) { zone } else { Zone::Grey };
        let (goal, speed) = match (self.zone, self.nose.update(trails, here)) {
            (Zone::Green, _) => (prey, 30),
            (Zone::Yellow, _) => (prey, 60),
            (Zone::Grey, Scent::Following(print)) => (print.position(), 40),
            _ => return self.zone == Zone::Red,
        };
        self.body.follow(map, Course::chase(here, goal, Length::per_second(speed)));
        false
    }
}

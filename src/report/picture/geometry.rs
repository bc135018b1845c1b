//! Points, segments, rectangles and curves.
//!
//! It uses only arithmetic and square roots, which round alike everywhere, so every machine draws the same.

use std::ops::{Add, Mul, Sub};

use itertools::Itertools;

#[derive(Clone, Copy, Default)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Directions of length 1, all the way round. The first points right.
    pub fn compass(per_quarter: u32) -> impl Iterator<Item = Self> {
        (0..per_quarter).flat_map(move |step| {
            let first = Self::new(f64::from(per_quarter - step), f64::from(step)).direction();
            [first, first.normal(), first * -1.0, first.normal() * -1.0]
        })
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn direction(self) -> Self {
        self * (1.0 / self.length().max(f64::EPSILON))
    }

    /// Turned by a right angle.
    pub fn normal(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn stretched(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y)
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

#[derive(Clone, Copy)]
pub struct Segment(pub Vector, pub Vector);

impl Segment {
    /// Two that only share an end do not cross.
    pub fn crosses(self, other: Self) -> bool {
        self.parts_ends_of(other) && other.parts_ends_of(self)
    }

    fn parts_ends_of(self, other: Self) -> bool {
        let normal = (self.1 - self.0).normal();
        normal.dot(other.0 - self.0) * normal.dot(other.1 - self.0) < 0.0
    }

    pub fn touches(self, rect: Rect) -> bool {
        let along = self.1 - self.0;
        let bounds = Rect::new(self.0 + along * 0.5, along.x.abs(), along.y.abs());
        let reach = rect.half.x * along.y.abs() + rect.half.y * along.x.abs();
        bounds.overlaps(rect) && along.normal().dot(rect.centre - self.0).abs() <= reach
    }
}

#[derive(Clone, Copy)]
pub struct Rect {
    pub centre: Vector,
    /// From the centre to the bottom right corner.
    pub half: Vector,
}

impl Rect {
    pub fn new(centre: Vector, width: f64, height: f64) -> Self {
        Self { centre, half: Vector::new(width / 2.0, height / 2.0) }
    }

    pub fn around(points: impl IntoIterator<Item = Vector>) -> Self {
        let widen = |(low, high): (Vector, Vector), Vector { x, y }| {
            (Vector::new(low.x.min(x), low.y.min(y)), Vector::new(high.x.max(x), high.y.max(y)))
        };
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        let (low, high) = points.fold((first, first), widen);
        Self { centre: low.towards(high, 0.5), half: (high - low) * 0.5 }
    }

    /// The top left one and the bottom right.
    pub fn corners(self) -> [Vector; 2] {
        [self.centre - self.half, self.centre + self.half]
    }

    pub fn padded(self, margin: f64) -> Self {
        Self { half: self.half + Vector::new(margin, margin), ..self }
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.centre.x - other.centre.x).abs() < self.half.x + other.half.x
            && (self.centre.y - other.centre.y).abs() < self.half.y + other.half.y
    }

    /// Where the line from its centre to a point leaves it.
    pub fn rim_towards(self, point: Vector) -> Vector {
        let way = point - self.centre;
        self.centre + way * (self.half.x / way.x.abs()).min(self.half.y / way.y.abs())
    }
}

/// A quadratic Bézier curve.
#[derive(Clone, Copy)]
pub struct Curve {
    pub start: Vector,
    pub control: Vector,
    pub end: Vector,
}

impl Curve {
    /// From 0 at its start to 1 at its end.
    pub fn at(self, share: f64) -> Vector {
        self.start.towards(self.control, share).towards(self.control.towards(self.end, share), share)
    }

    pub fn bounds(self) -> Rect {
        Rect::around([self.start, self.control, self.end])
    }

    pub fn touches(self, rect: Rect) -> bool {
        const PIECES: u32 = 8;
        let points = (0..=PIECES).map(|piece| self.at(f64::from(piece) / f64::from(PIECES)));
        self.bounds().overlaps(rect)
            && points.tuple_windows().any(|(from, to)| Segment(from, to).touches(rect))
    }
}

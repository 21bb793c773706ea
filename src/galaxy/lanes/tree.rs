//! A k-d tree over the stars.

use glam::DVec3;

const LEAF: usize = 12;

/// A star in the tree.
#[derive(Clone, Copy)]
pub struct Point {
    pub position: DVec3,
    pub star: u32,
}

/// Node `n` has the children `2n` and `2n + 1`, which each take half of its points. The root is node 1.
pub struct Tree {
    points: Vec<Point>,
    /// The lowest and highest corner of each node's points.
    boxes: Vec<[DVec3; 2]>,
}

fn bounds(points: &[Point]) -> [DVec3; 2] {
    crate::galaxy::bounds(points.iter().map(|point| point.position))
}

fn split(points: &mut [Point], [low, high]: [DVec3; 2]) {
    if points.len() <= LEAF {
        return;
    }
    let (axis, middle, is_large) = ((high - low).max_position(), points.len() / 2, points.len() > 4096);
    match axis {
        0 => points.select_nth_unstable_by(middle, |a, b| a.position.x.total_cmp(&b.position.x)),
        1 => points.select_nth_unstable_by(middle, |a, b| a.position.y.total_cmp(&b.position.y)),
        _ => points.select_nth_unstable_by(middle, |a, b| a.position.z.total_cmp(&b.position.z)),
    };
    let (mut left_high, mut right_low) = (high, low);
    left_high[axis] = points[middle].position[axis];
    right_low[axis] = left_high[axis];
    let (left, right) = points.split_at_mut(middle);
    if is_large {
        rayon::join(|| split(left, bounds(left)), || split(right, bounds(right)));
    } else {
        split(left, [low, left_high]);
        split(right, [right_low, high]);
    }
}

impl Tree {
    pub fn new(positions: impl Iterator<Item = DVec3>) -> Self {
        let mut points: Vec<Point> = positions.zip(0..).map(|(position, star)| Point { position, star }).collect();
        let whole = bounds(&points);
        split(&mut points, whole);
        let mut tree = Self { points, boxes: Vec::new() };
        tree.boxes = tree.summarise(bounds, |[a, b], [c, d]| [a.min(c), b.max(d)]);
        tree
    }

    /// A value for each node, made from the points for a leaf and from the children's values for any other.
    pub fn summarise<T: Copy + Default>(&self, of_leaf: impl Fn(&[Point]) -> T, merge: impl Fn(T, T) -> T) -> Vec<T> {
        fn fill<T: Copy>(
            values: &mut [T],
            node: usize,
            points: &[Point],
            of_leaf: &impl Fn(&[Point]) -> T,
            merge: &impl Fn(T, T) -> T,
        ) -> T {
            values[node] = if points.len() <= LEAF {
                of_leaf(points)
            } else {
                let (left, right) = points.split_at(points.len() / 2);
                merge(fill(values, 2 * node, left, of_leaf, merge), fill(values, 2 * node + 1, right, of_leaf, merge))
            };
            values[node]
        }
        let mut values = vec![T::default(); 2 * self.points.len().div_ceil(LEAF).next_power_of_two()];
        fill(&mut values, 1, &self.points, &of_leaf, &merge);
        values
    }

    /// Shows `visit` each star within the squared distance `reach`, which it may lower, nearest nodes first.
    /// Nodes that `skip` names are passed over.
    pub fn search(
        &self,
        from: DVec3,
        reach: &mut f64,
        skip: &impl Fn(usize) -> bool,
        visit: &mut impl FnMut(&Point, f64, &mut f64),
    ) {
        self.descend(1, &self.points, from, reach, skip, visit);
    }

    fn descend(
        &self,
        node: usize,
        points: &[Point],
        from: DVec3,
        reach: &mut f64,
        skip: &impl Fn(usize) -> bool,
        visit: &mut impl FnMut(&Point, f64, &mut f64),
    ) {
        if skip(node) {
            return;
        }
        if points.len() <= LEAF {
            for point in points {
                let square = point.position.distance_squared(from);
                if square <= *reach {
                    visit(point, square, reach);
                }
            }
            return;
        }
        let (left, right) = points.split_at(points.len() / 2);
        let child = |node: usize, points| {
            let [low, high] = self.boxes[node];
            ((low - from).max(from - high).max(DVec3::ZERO).length_squared(), node, points)
        };
        let (left, right) = (child(2 * node, left), child(2 * node + 1, right));
        for (square, node, points) in if left.0 <= right.0 { [left, right] } else { [right, left] } {
            if square <= *reach {
                self.descend(node, points, from, reach, skip, visit);
            }
        }
    }

    /// The `N` stars nearest to `star`, nearest first; the lower number wins a tie.
    pub fn nearest<const N: usize>(&self, star: u32, position: DVec3) -> impl Iterator<Item = u32> {
        // A star's number rides in the last bits of its squared distance, so the list is kept sorted without branches.
        const NUMBER: u64 = (1 << 24) - 1;
        let mut nearest = [f64::MAX; N];
        self.search(position, &mut { f64::MAX }, &|_| false, &mut |point, square, reach| {
            if point.star != star {
                let mut key = f64::from_bits(square.to_bits() & !NUMBER | u64::from(point.star));
                for known in &mut nearest {
                    (*known, key) = (if *known < key { *known } else { key }, if *known > key { *known } else { key });
                }
                *reach = f64::from_bits(nearest[N - 1].to_bits() | NUMBER);
            }
        });
        nearest.into_iter().take_while(|&key| key < f64::MAX).map(|key| (key.to_bits() & NUMBER) as u32)
    }
}

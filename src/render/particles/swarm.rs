//! The particles' state, and bringing it to a scene's time.

use glam::{UVec2, UVec3};

use super::rules::Rules;
use crate::physics::ROUND;
use crate::render::{Gpu, Groups, Kernel, Recorder, Uploaded, size_of_target, uniform};
use crate::scene::Scene;

pub(super) const SLOTS_IN_A_ROW: u32 = 2048;
const THREADS: u32 = 256;

/// A scene asks for more particles than the adapter has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`particles.count` is {count}, but this graphics adapter holds at most {limit}")]
pub struct TooManyParticles {
    pub count: u32,
    pub limit: u32,
}

impl TooManyParticles {
    pub fn check(gpu: &Gpu, scene: &Scene) -> Result<(), Self> {
        /// Two copies of a position and a momentum.
        const BYTES_EACH: u64 = 64;
        let limits = gpu.device.limits();
        let limit = (u64::from(SLOTS_IN_A_ROW) * u64::from(limits.max_texture_dimension_2d))
            .min(limits.max_buffer_size / BYTES_EACH) as u32;
        if scene.particle_count() > limit { Err(Self { count: scene.particles.count, limit }) } else { Ok(()) }
    }
}

uniform! {
    struct Tick {
        steps: u32,
        round_of_loop: u32,
        round_of_period: u32,
        afresh: u32,
    }
}

/// How much one call may do to bring the particles to a scene's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// Particles times steps. At least one step is always taken.
    pub most_work: u64,
    /// Lets particles carry on from where they are when the rules change, as while a slider is dragged.
    /// They are then not the scene's own until a later call, without this, has simulated them again.
    pub may_carry_on: bool,
}

impl Effort {
    pub const COMPLETE: Self = Self { most_work: u64::MAX, may_carry_on: false };
}

pub(super) struct State {
    pub positions: wgpu::TextureView,
    pub momenta: wgpu::TextureView,
}

/// How far the simulation has come. Steps are counted without wrapping at the loop.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Course {
    pub rules: Rules,
    pub step: i64,
    pub goal: i64,
    /// Whether every particle has lived its whole life under these rules.
    is_exact: bool,
}

/// A fixed number of particle slots.
pub struct Swarm {
    count: u32,
    /// The current state, and the one that the next pass writes.
    pub(super) states: [State; 2],
    pub(super) deaths: wgpu::Buffer,
    pub(super) course: Option<Course>,
}

impl Swarm {
    /// `count` must be above 0, and pass [`TooManyParticles::check`].
    pub fn new(gpu: &Gpu, count: u32) -> Self {
        let size = UVec2::new(count.next_multiple_of(THREADS).min(SLOTS_IN_A_ROW), count.div_ceil(SLOTS_IN_A_ROW));
        let texture = |label| gpu.target(label, size, wgpu::TextureFormat::Rgba32Float);
        let state = || State { positions: texture("positions"), momenta: texture("momenta") };
        Self { count, states: [state(), state()], deaths: gpu.storage("deaths", 16), course: None }
    }

    /// Another swarm that can go on from where this one is.
    pub fn duplicate(&self, gpu: &Gpu) -> Self {
        let (copy, mut recorder) = (Self::new(gpu, self.count), Recorder::new(gpu));
        recorder.copy_columns(&self.states[0].positions, &copy.states[0].positions, 0);
        recorder.copy_columns(&self.states[0].momenta, &copy.states[0].momenta, 0);
        recorder.encoder().copy_buffer_to_buffer(&self.deaths, 0, &copy.deaths, 0, None);
        recorder.submit();
        Self { course: self.course, ..copy }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub(super) fn slots(&self) -> UVec2 {
        size_of_target(&self.states[0].positions)
    }

    /// The first slots that make up about this share of the particles. They are a fair sample of them all.
    pub(super) fn first_slots(&self, share: f32) -> UVec2 {
        /// Fewer would no longer look like a swarm.
        const FEWEST: u32 = 1024;
        let wanted = ((self.count as f32 * share).ceil() as u32).max(FEWEST).next_multiple_of(THREADS);
        UVec2::new(wanted, wanted.div_ceil(SLOTS_IN_A_ROW)).min(self.slots())
    }

    /// The step that the particles have reached, counted without wrapping at the loop.
    pub fn step(&self) -> i64 {
        self.course.map_or(0, |course| course.step)
    }

    /// The share of a period that has been simulated towards the last goal. At 1 the particles are the scene's own.
    pub fn readiness(&self) -> f32 {
        self.course.filter(|course| course.is_exact).map_or(0.0, |course| {
            let behind = (course.goal - course.step) as f32 / (course.rules.clock.period_rounds * ROUND) as f32;
            (1.0 - behind).max(0.0)
        })
    }

    /// Moves the particles towards the scene's time.
    pub fn advance(&mut self, gpu: &Gpu, scene: &Scene, effort: Effort) {
        let rules = Rules::of(scene);
        let mut recorder = Recorder::new(gpu);
        let flow = recorder.upload(&rules.uniform);
        let wrapped_goal = rules.clock.steps_at(scene.time) as i64;
        let mut course = self.resume(rules, wrapped_goal, effort).unwrap_or_else(|| {
            // Every slot restarts within a period, so nothing before that matters.
            let first_round = wrapped_goal / ROUND - (rules.clock.period_rounds - 1);
            let step = ROUND * if rules.clock.is_established { first_round } else { first_round.max(0) };
            let course = Course { rules, step, goal: wrapped_goal, is_exact: true };
            recorder.encoder().clear_buffer(&self.deaths, 0, None);
            self.give_birth(&mut recorder, &flow, &course, true);
            course
        });

        let last_step = course
            .step
            .saturating_add((effort.most_work / u64::from(self.count)).clamp(1, i64::MAX as u64) as i64)
            .min(course.goal);
        let kernel = rules.kernel("particles/simulate", "step").with("INTEGRATOR", rules.integrator as u32);
        while course.step < last_step {
            let steps = (ROUND - course.step.rem_euclid(ROUND)).min(last_step - course.step);
            self.run(
                &mut recorder,
                &kernel,
                &flow,
                Tick { steps: steps as u32, round_of_loop: 0, round_of_period: 0, afresh: 0 },
            );
            course.step += steps;
            if course.step % ROUND == 0 {
                self.give_birth(&mut recorder, &flow, &course, false);
            }
        }
        recorder.submit();
        self.course = Some(course);
    }

    /// The course so far with its new goal, if going on is right and shorter than starting afresh.
    fn resume(&self, rules: Rules, wrapped_goal: i64, effort: Effort) -> Option<Course> {
        let course = self.course?;
        let is_exact = course.is_exact && course.rules == rules;
        if !is_exact && !effort.may_carry_on {
            return None;
        }
        if course.rules.clock != rules.clock {
            return Some(Course { rules, step: wrapped_goal, goal: wrapped_goal, is_exact });
        }
        let mut ahead = wrapped_goal - course.step;
        if rules.clock.is_established {
            ahead = ahead.rem_euclid(rules.clock.loop_rounds * ROUND);
            // A simulation that is still filling its first period owes all of that too.
            if ahead < course.goal - course.step {
                ahead += rules.clock.loop_rounds * ROUND;
            }
        }
        let goal = course.step + ahead;
        let is_worthwhile = goal >= course.goal && goal - course.goal <= rules.clock.period_rounds * ROUND;
        is_worthwhile.then_some(Course { rules, goal, is_exact, ..course })
    }

    fn give_birth(&mut self, recorder: &mut Recorder<'_>, flow: &Uploaded, course: &Course, afresh: bool) {
        let (rules, round) = (&course.rules, course.step / ROUND);
        let tick = Tick {
            steps: 0,
            round_of_loop: round.rem_euclid(rules.clock.loop_rounds) as u32,
            round_of_period: round.rem_euclid(rules.clock.period_rounds) as u32,
            afresh: afresh.into(),
        };
        self.run(
            recorder,
            &rules.kernel("particles/simulate", "give_birth").with("EMITTER", rules.emitter as u32),
            flow,
            tick,
        );
    }

    fn run(&mut self, recorder: &mut Recorder<'_>, kernel: &Kernel, flow: &Uploaded, tick: Tick) {
        let tick = recorder.upload(&tick);
        let [now, next] = &self.states;
        let size = size_of_target(&now.positions);
        recorder.dispatch(
            kernel,
            &[
                ("flow", flow),
                ("tick", &tick),
                ("deaths", &self.deaths),
                ("positions", &now.positions),
                ("momenta", &now.momenta),
                ("next_positions", &next.positions),
                ("next_momenta", &next.momenta),
            ],
            Groups::Exactly(UVec3::new(size.x / THREADS, size.y, 1)),
        );
        self.states.swap(0, 1);
    }
}

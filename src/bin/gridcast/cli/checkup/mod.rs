//! "Check my GPU": rounds of `compare` and `bench` on the visitor's adapter, told as they go.

#[cfg(target_family = "wasm")]
mod exports;
mod news;
mod pictured;
mod rounds;
#[cfg(test)]
mod tests;

use anyhow::Result;
use gridcast::embed::{choose_adapter_async, wgpu};
use gridcast::{Renderer, testing};

use super::bench::gpu::Rig;
use super::bench::{self, Course, Race};
use super::compare::findings::{Failure, Findings};
use super::compare::sample::{Sample, Style};
use super::compare::{self, Comparison};
use super::framing::name_of;
use news::News;
use pictured::Pictured;
use rounds::{Round, Rounds, Trial};

/// Later failures are in the report, but their pictures would fill a phone's memory.
const MOST_PICTURED: usize = 8;

struct Checkup<'a> {
    tell: &'a mut dyn FnMut(News<'_>),
    /// How many steps are done, and how many there are.
    done: usize,
    total: usize,
    pictured: usize,
}

/// Runs the whole check. The verdict is told before the timing starts, so it outlasts a fault there.
async fn check(flags: &[String], tell: &mut dyn FnMut(News<'_>)) -> Result<()> {
    let rounds = Rounds::of(flags)?;
    let mut checkup = Checkup {
        tell,
        done: 0,
        total: rounds.steps(),
        pictured: 0,
    };
    let mut tested = checkup.open_adapter().await?;
    checkup.judge(&rounds.trials, &mut tested).await?;
    for round in &rounds.races {
        checkup.race(round).await?;
    }
    Ok(())
}

impl Checkup<'_> {
    async fn open_adapter(&mut self) -> Result<Renderer> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = choose_adapter_async(&instance, None).await?;
        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        let tested = Renderer::gpu_async().await?;
        let (name, version) = (tested.name(), env!("CARGO_PKG_VERSION"));
        (self.tell)(News::Adapter { name, is_software });
        let kind = if is_software { ", in software" } else { "" };
        self.report(&format!("gridcast {version} on {name}{kind}"));
        Ok(tested)
    }

    /// Holds every trial, and gives the verdict.
    async fn judge(&mut self, trials: &[Trial], tested: &mut Renderer) -> Result<()> {
        let mut sum = Findings {
            adapter: tested.name().into(),
            ..Findings::default()
        };
        for trial in trials {
            let (title, findings) = match trial {
                Trial::Sample(sample) => self.compare_sample(sample, tested).await?,
                Trial::Random(round) => self.compare_random(round, tested).await?,
            };
            (self.tell)(News::Compared {
                title: &title,
                views: findings.views,
                differing_pixels: findings.differing_pixels,
            });
            self.report(&findings.verdict());
            sum.views += findings.views;
            sum.failing_views += findings.failing_views;
            sum.differing_pixels += findings.differing_pixels;
        }
        let text = &sum.verdict();
        (self.tell)(News::Verdict {
            text,
            is_exact: sum.failing_views == 0,
        });
        self.report(&format!("\nIn all, {text}"));
        Ok(())
    }

    /// Gives the trial's title, and what it found.
    async fn compare_sample(
        &mut self,
        sample: &Sample,
        tested: &mut Renderer,
    ) -> Result<(String, Findings)> {
        let title = format!("Sample: {}", sample.name);
        let doing = format!("Comparing the sample with {}", sample.name);
        self.begin(&doing, &title);
        let (stage, mut reference) = (sample.stage()?, Renderer::reference());
        let mut findings = Findings {
            adapter: tested.name().into(),
            ..Findings::default()
        };
        for style in Style::ALL {
            let (tested, view) = (std::slice::from_mut(tested), stage.view(style));
            let outcome = testing::compare_async(&mut reference, tested, stage.scene(), &view);
            findings.views += 1;
            if let Some(difference) = outcome.await? {
                let failure = Failure {
                    view: findings.views,
                    level: format!("the sample with {}", sample.name),
                    command: None,
                    difference,
                };
                self.show(&failure)?;
                findings.add(failure);
            }
            self.advance(&doing, 1);
        }
        Ok((title, findings))
    }

    /// The same, for a round of `gridcast compare`.
    async fn compare_random(
        &mut self,
        round: &Round<compare::Plan>,
        tested: &mut Renderer,
    ) -> Result<(String, Findings)> {
        let plan = &round.plan;
        let mut comparison = Comparison::new(plan, plan.map.campaign()?, tested);
        let effects = name_of(plan.effects).unwrap_or_default();
        let title = format!("{}, {effects} effects", comparison.findings.campaign);
        let doing = format!("Comparing views of {title}");
        self.begin(&doing, &format!("$ {}", round.command));
        let mut told = 0;
        while comparison.next_level()? {
            while comparison.next_view().await? {
                for failure in &comparison.findings.failures[told..] {
                    self.show(failure)?;
                    told += 1;
                }
                self.advance(&doing, 1);
            }
        }
        Ok((title, comparison.findings))
    }

    fn show(&mut self, failure: &Failure) -> Result<()> {
        self.report(&failure.to_string());
        if self.pictured < MOST_PICTURED {
            self.pictured += 1;
            (self.tell)(News::Failure {
                view: failure.view,
                level: &failure.level,
                command: failure.command.as_deref(),
                shown: Pictured::new(&failure.difference, ["Reference", "This adapter"])?,
            });
        }
        Ok(())
    }

    async fn race(&mut self, round: &Round<bench::Plan>) -> Result<()> {
        let plan = &round.plan;
        let course = Course::load(plan, &plan.map.campaign()?)?;
        let doing = format!("Timing {}", course.level.name());
        self.begin(&doing, &format!("$ {}", round.command));
        let rig = Rig::open(plan.size).await?;
        let on_cpu = bench::cpu::contenders(&course.level, plan.size)?;
        let mut race = Race::new(&course, Some(&rig), on_cpu)?;
        while race.step().await? {
            self.advance(&doing, 1);
        }
        race.results.cpu = Some(Renderer::cpu().name().into());
        let results = race.into_results();
        (self.tell)(News::Timed {
            level: course.level.name(),
            size: plan.size,
            contenders: results.contenders().collect(),
            passes: results.passes().collect(),
        });
        self.report(&results.table());
        if results.passes().next().is_none() {
            self.report("The browser gives no timestamps, so the passes are not timed.");
        }
        Ok(())
    }

    /// Starts a part of the report.
    fn begin(&mut self, doing: &str, heading: &str) {
        self.report(&format!("\n{heading}"));
        self.advance(doing, 0);
    }

    fn advance(&mut self, doing: &str, steps: usize) {
        self.done += steps;
        let (done, total) = (self.done, self.total);
        (self.tell)(News::Progress { doing, done, total });
    }

    fn report(&mut self, lines: &str) {
        (self.tell)(News::Report { lines });
    }
}

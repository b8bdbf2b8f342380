//! The table, in Markdown.

use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use crate::measure::Cost;
use crate::rows::Row;
use crate::scratch::output_of;

pub fn print_header() -> Result<()> {
    let rustc = output_of(Command::new("rustc").arg("--version"))?;
    println!(
        "{}, {} cores. Medians. A ratio is to the first line of its row.\n",
        rustc.trim(),
        std::thread::available_parallelism()?
    );
    println!("| Row | Contender | Wall | CPU | Peak memory | Wall ratio | CPU ratio | Goal |");
    println!("|---|---|--:|--:|--:|--:|--:|---|");
    Ok(())
}

pub fn print_row(row: &Row, costs: &[(String, Cost)]) {
    let first = &costs[0].1;
    for (index, (label, cost)) in costs.iter().enumerate() {
        let (wall, cpu, megabytes) = (time(cost.wall), time(cost.cpu), cost.peak_bytes.div_ceil(1 << 20));
        if index == 0 {
            println!("| {} | {label} | {wall} | {cpu} | {megabytes} MB | | | {} |", row.name, row.goal);
        } else {
            let (wall_ratio, cpu_ratio) =
                (cost.wall.div_duration_f64(first.wall), cost.cpu.div_duration_f64(first.cpu));
            println!("| | {label} | {wall} | {cpu} | {megabytes} MB | {wall_ratio:.2} | {cpu_ratio:.2} | |");
        }
    }
}

fn time(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds @ 0.1.. => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{:.1} ms", seconds * 1e3),
    }
}

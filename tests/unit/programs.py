"""Model-written programs: an extension, the opening lines, and definitions with what they own.

A line of `~` separates the parts.
"""

PYTHON = '''
"""Watering schedules."""

import functools
from dataclasses import dataclass
~
# Beds are numbered from the door.
# Zero is the cold frame.
@dataclass(frozen=True)
class Bed:
    number: int

    litres: float = 2.0
~
@functools.lru_cache(
    maxsize=128,
)
@traced
def litres_for(
    bed: Bed,
    hot: bool = False,
) -> float:
    """How much a bed needs.

def is only a word here.
    """
    extra = 0.5 if hot else 0.0

    return bed.litres + extra
~
# Runs until it is cancelled.
async def water(beds, valve):
    for bed in beds:
        await valve.open(bed.number)

        await valve.close(bed.number)
~
def usage():
    return \'\'\'
water [BED]

class of bed: raised or flat
\'\'\'
~
if __name__ == "__main__":
    print(usage())

    raise SystemExit(0)
'''

JAVASCRIPT = """
import { open } from "./valve.js";
const DEFAULT_LITRES = 2;
~
/**
 * How much a bed needs.
 *
 * @param {Bed} bed
 */
export function litresFor(bed, hot = false) {
  const extra = hot ? 0.5 : 0;

  return (bed.litres ?? DEFAULT_LITRES) + extra;
}
~
// Waters every bed in turn.
const water = async (beds) => {
  for (const bed of beds) {
    await open(bed.number);
  }

  return beds.length;
};
~
/*
  Shown when no bed is named.
  Keep it short.
*/
function usage() {
  return `water [BED]

function: opens one valve`;
}
~
app.get("/beds", async (request, reply) => {
  const beds = await store.all();

  reply.send(beds);
});
"""

TYPESCRIPT = """
import { Component, Input } from "@angular/core";
~
/** One raised bed. */
export interface Bed {
  number: number;

  litres?: number;
}
~
export type Weather =
  | { kind: "hot"; degrees: number }
  | { kind: "wet" };
~
// The card for one bed.
@Component({
  selector: "bed-card",
  template: "<b>{{ bed.number }}</b>",
})
export class BedCard {
  @Input() bed!: Bed;

  label(): string {
    return `Bed ${this.bed.number}`;
  }
}
~
export const driest = <T extends Bed>(
  beds: T[],
): T | undefined => {
  const sorted = [...beds].sort(byLitres);

  return sorted[0];
};
"""

GO = """
package water

import (
\t"errors"
\t"time"
)
~
// Bed is one raised bed.
//
// Zero is the cold frame.
type Bed struct {
\tNumber int

\tLitres float64 `json:"litres"`
}
~
// Water opens the valve for long enough.
//
//go:noinline
func (b *Bed) Water(v Valve) error {
\tif b.Litres <= 0 {
\t\treturn errors.New("nothing to pour")
\t}

\tdefer v.Close()
\treturn v.Open(time.Minute)
}
~
/*
Driest finds the bed that needs most.

It panics if there is none.
*/
func Driest(beds []Bed) Bed {
\tbest := beds[0]

\treturn best
}
"""

RUST = """
//! Watering schedules.

use std::fmt;
~
/// One raised bed.
#[derive(Debug, Clone)]
#[serde(
    rename_all = "camelCase",
)]
pub struct Bed {
    pub number: u8,

    pub litres: f32,
}
~
impl fmt::Display for Bed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.number;

        write!(f, "bed {number}")
    }
}
~
/// Waters every bed in turn.
#[inline]
pub(crate) async fn water<V>(beds: &[Bed], valve: V) -> usize
where
    V: Valve,
{
    valve.open().await;

    beds.len()
}
~
#[cfg(test)]
mod tests {
    #[test]
    fn shows() {
        assert_eq!(1, 1);
    }
}
"""

JAVA = """
package garden.water;

import java.util.List;

@Service
public class Schedule {
    private final Valve valve;
~
    /**
     * Makes a schedule.
     *
     * @param valve the main valve
     */
    @Inject
    public Schedule(Valve valve) {
        this.valve = valve;
    }
~
    // Waters every bed in turn.
    @Retry(
        times = 3
    )
    @Override
    public int water(List<Bed> beds)
            throws ValveException {
        for (Bed bed : beds) {
            valve.open(bed.number());
        }

        return beds.size();
    }
~
    @SuppressWarnings({"unchecked"})
    static <T extends Bed> T driest(List<T> beds) {
        T best = beds.get(0);

        return best;
    }
}
"""

C = """
#include <stdio.h>
#include "valve.h"
~
/* One raised bed.
   Zero is the cold frame. */
typedef struct {
    int number;

    double litres;
} bed_t;
~
/*
 * How much a bed needs.
 */
static double
litres_for(const bed_t *bed, int hot)
{
    double extra = hot ? 0.5 : 0.0;

    return bed->litres + extra;
}
~
// Returns 0 on success.
int water(bed_t *beds, size_t count)
{
    if (valve_open() < 0)
        goto fail;

#ifdef DEBUG
    puts("open");
#endif
    return 0;

fail:
    return -1;
}
"""

CPP = """
#include <vector>

namespace garden {
~
/// One raised bed.
class Bed {
public:
    explicit Bed(int number);

private:
    int number_;
};
~
// Finds the bed that needs most.
template <typename T>
[[nodiscard]]
const T& driest(const std::vector<T>& beds) {
    auto best = beds.begin();

    return *best;
}
~
Bed::Bed(int number)
    : number_(number)
{
    check(number);

    log("made a bed");
}
~
}  // namespace garden
"""

SQL = """
-- Watering schedules.
SET search_path = garden;
~
-- One row for each raised bed.
CREATE TABLE beds (
    number integer PRIMARY KEY,

    litres numeric NOT NULL
);
~
/* The beds that need most. */
CREATE VIEW driest AS
WITH recent AS (
    SELECT * FROM pourings
)

SELECT number
FROM beds
ORDER BY litres DESC;
~
-- Records one pouring.
CREATE FUNCTION pour(bed integer) RETURNS void AS $$
BEGIN
INSERT INTO pourings VALUES (bed, now());

UPDATE beds SET litres = 0 WHERE number = bed;
END;
$$ LANGUAGE plpgsql;
~
insert into beds (number, litres)
values (1, 2.0),
       (2, 3.5);
"""

PROGRAMS = {
    language: (extension, source.strip("\n").split("\n~\n"))
    for language, extension, source in [
        ("python", ".py", PYTHON),
        ("javascript", ".js", JAVASCRIPT),
        ("typescript", ".ts", TYPESCRIPT),
        ("go", ".go", GO),
        ("rust", ".rs", RUST),
        ("java", ".java", JAVA),
        ("c", ".c", C),
        ("cpp", ".cpp", CPP),
        ("sql", ".sql", SQL),
    ]
}

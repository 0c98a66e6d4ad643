//! The layout of version 1, which is released and never changes.
//!
//! Version 1 is postcard: values in a fixed order, without tags. Each list here gives that order,
//! with the tag that each value has in version 2.

use super::Type::{self, *};
use crate::names::Namespace;

/// A tag and a type.
pub(super) type Entry = (u8, Type);

/// In place of a tag, for an entry that writes its own.
pub(super) const UNTAGGED: u8 = 0;

/// A cell or a point.
const XY: Type = Tuple(&[Signed, Signed]);
const VEC2: Type = Tuple(&[F32, F32]);
const CELLS: Type = List(&XY);
/// An enum whose variants hold no values.
const WORD: Type = Enum(&[&[] as &[Type]; 6]);
const LAYOUT_AND_KEYS: Type = Tuple(&[Unsigned, Unsigned]);

#[rustfmt::skip]
pub(super) const WORLD: Type = Record(&[
    (1, XY), (2, Bool), (3, Unsigned), (4, F32), (5, Unsigned), // The config.
    (6, Unsigned), (UNTAGGED, Behaviors),
    (7, Option(&Record(&[(1, Unsigned), (2, Unsigned), (3, Bytes)]))), // The grid.
    (8, List(&Tuple(&[XY, DOOR]))),
    (9, List(&Tuple(&[Unsigned, Option(&Record(&[(1, XY), (2, Unsigned)]))]))), // Lamps.
    (10, Unsigned),
    (11, List(&Tuple(&[Unsigned, Option(&AGENT)]))),
    (12, List(&SQUAD)),
    (13, List(&Tuple(&[Unsigned, Option(&TARGET_OR_SOUND)]))),
    (14, List(&TARGET_OR_SOUND)),
    (15, List(&Record(&[(1, Unsigned), (2, Unsigned), (3, Unsigned)]))), // The host's sightings.
]);

#[rustfmt::skip]
const DOOR: Type = Record(&[
    (1, WORD), (2, WORD), (3, Option(&Unsigned)), (4, Bool), (5, Option(&U8)), (6, U8),
]);

const TARGET_OR_SOUND: Type = Record(&[(1, XY), (2, Unsigned), (3, Option(&Unsigned))]);

const STIMULUS: Type =
    Record(&[(1, WORD), (2, XY), (3, XY), (4, Option(&Unsigned)), (5, Unsigned), (6, Unsigned)]);

#[rustfmt::skip]
const AGENT: Type = Record(&[
    (1, XY), (2, Unsigned), (3, Behavior),
    (4, Name(Namespace::State)), (5, Bool), (6, Bool), (7, Unsigned), (8, Unsigned), (9, Unsigned),
    (10, ByName(Namespace::Timer, &Tuple(&[Unsigned, Unsigned]))),
    // `wanted_y`. An option has the same bytes as a list of up to one item.
    (11, ByName(Namespace::Variable, &Signed)),
    (12, XY),
    (UNTAGGED, Parts(&[&[], PLACES_AND_MEMORY, &[(UNTAGGED, Parts(&[&[], PLACES_AND_MEMORY])), (UNTAGGED, Inline(CONTROLLERS))]])),
    (UNTAGGED, Parts(&[&[], &[
        (29, Unsigned), (35, Option(&Unsigned)), (18, Bool), // Keys, squad and radio.
        (UNTAGGED, Parts(&[&[], &[(50, Option(&XY)), (51, XY), (52, CELLS), (53, Unsigned)]])),
        (UNTAGGED, Parts(&[&[], WALKER])),
    ]])),
    (13, XY), (14, XY), (15, Unsigned), (16, Unsigned), (17, Bool),
]);

#[rustfmt::skip]
const PLACES_AND_MEMORY: &[Entry] = &[
    (20, Enum(&[&[], &[], &[], &[], &[], &[Name(Namespace::Place)], &[XY]])), // The goal.
    (21, Option(&XY)), (22, WORD), (23, Unsigned),
    (30, List(&STIMULUS)), (31, List(&STIMULUS)),
    (32, Unsigned), (33, LevelCount), (34, Unsigned), // Suspicion.
    (36, Bool), (37, Option(&WORD)), (38, Option(&STIMULUS)), (39, Option(&XY)), // The briefing.
    (24, XY),
    (25, List(&Record(&[(1, XY), (2, Unsigned), (3, Option(&XY))]))), (26, Unsigned), (27, Unsigned),
    (28, ByName(Namespace::Place, &CELLS)),
];

#[rustfmt::skip]
const CONTROLLERS: &[Entry] = &[
    (40, Option(&Enum(&[&[], &[], &[XY, Unsigned], &[XY]]))), (41, Bool), (42, XY), (43, Option(&XY)),
    (44, Option(&Record(&[(1, PatternStep), (2, Unsigned), (3, Tuple(&[Unsigned; 8]))]))),
    (19, ByName(Namespace::Signal, &Signed)),
    (45, ByName(Namespace::Net, &Record(&[(1, List(&Option(&Signed))), (2, List(&Signed))]))),
];

#[rustfmt::skip]
const WALKER: &[Entry] = &[
    (60, XY), (61, Option(&XY)), (62, CELLS), (63, LAYOUT_AND_KEYS), (64, Option(&XY)), (65, Bool),
    (66, XY), (67, Option(&XY)), (68, Unsigned), (69, Bool), (70, Option(&WORD)), (71, Unsigned),
    (72, Unsigned), (73, Bool), (74, Unsigned), (75, Bool), (76, Unsigned), (77, U8), (78, U8),
];

#[rustfmt::skip]
const SQUAD: Type = Record(&[
    (1, Unsigned),
    (2, List(&Record(&[ // Members.
        (1, Unsigned), (2, List(&Enum(&[&[STIMULUS], &[STIMULUS], &[]]))), (3, Option(&STIMULUS)),
        (4, Option(&Unsigned)), (5, Option(&STIMULUS)), (6, Bool), (7, Unsigned), (8, Bool),
        (9, Option(&XY)), (10, Bool),
    ]))),
    (3, List(&Record(&[ // Reports.
        (1, Unsigned), (2, WORD), (3, STIMULUS), (4, Bool), (5, Unsigned), (6, Unsigned),
    ]))),
    (4, List(&Record(&[ // Hunts.
        (1, Unsigned), (2, STIMULUS), (3, SEARCH_MAP), (4, Bool), (5, Bool), (6, LAYOUT_AND_KEYS),
        (7, Unsigned), (8, Unsigned), (9, Unsigned),
    ]))),
    (5, Option(&XY)), (6, Unsigned), (7, Bool),
]);

#[rustfmt::skip]
const SEARCH_MAP: Type = Record(&[
    (1, Packed(2)), (2, Bool), (3, Unsigned), (4, Unsigned), (5, Packed(6)), (6, Unsigned),
    (7, Option(&Tuple(&[List(&Unsigned), Unsigned]))), (8, Unsigned),
]);

/// The arguments of each call. Its index here is its tag in version 2.
#[rustfmt::skip]
pub(super) const CALLS: &[&[Type]] = &[
    &[Unsigned, Option(&Unsigned)], // A step.
    &[Signed, Signed, Signed], &[Unsigned, Signed, Signed], // An agent or a target moves.
    &[Record(&[ // An agent is added.
        (1, Behavior), (2, VEC2), (3, List(&Tuple(&[Text, VEC2]))), (4, Unsigned), (5, VEC2),
        (6, List(&Record(&[(1, VEC2), (2, F32), (3, Option(&VEC2))]))), (7, List(&U8)), (8, Unsigned),
        (9, Option(&Unsigned)), (10, Bool), (11, Bool),
    ])],
    &[Unsigned], &[Unsigned, VEC2], &[Unsigned, U8, Bool], // 4 to 6: agents.
    &[Unsigned, Option(&Unsigned)], &[Unsigned, Bool], &[Unsigned, VEC2], // 7 to 9: squads.
    &[VEC2], &[Unsigned], &[Unsigned, F32], &[Unsigned, Option(&Unsigned)], // 10 to 13: targets.
    &[Record(&[(1, VEC2), (2, F32), (3, Option(&Unsigned)), (4, Text)])], // A noise.
    &[Unsigned, Unsigned, F32], // A sighting.
    &[XY, U8], &[XY, DOOR], &[XY], &[XY, WORD], // 16 to 19: terrain and doors.
    &[F32], &[VEC2, F32], &[Unsigned, VEC2, F32], &[Unsigned], // 20 to 23: light.
    &[Unsigned, Unsigned, F32], // A signal, by its index.
];

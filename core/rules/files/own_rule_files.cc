#include "rules/files/own_rule_files.h"

#include <array>

namespace lifescope {
namespace {

// The states are numbered as in other programs' files of the same names, so patterns carry over.
constexpr std::array<OwnRuleFile, 3> kOwnRuleFiles = {{
    {"WireWorld", R"(@RULE WireWorld
Brian Silverman's rule for electronic circuits, from 1987.
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var any1={0,1,2,3}
var any2={any1}
var any3={any1}
var any4={any1}
var any5={any1}
var any6={any1}
var any7={any1}
var any8={any1}
var quiet1={0,2,3}
var quiet2={quiet1}
var quiet3={quiet1}
var quiet4={quiet1}
var quiet5={quiet1}
var quiet6={quiet1}
1, any1,any2,any3,any4,any5,any6,any7,any8, 2
2, any1,any2,any3,any4,any5,any6,any7,any8, 3
3, 1,any1,quiet1,quiet2,quiet3,quiet4,quiet5,quiet6, 1  # Beside one head or two.
@COLORS
1 0 128 255
2 255 255 255
3 255 128 0
@NAMES
0 Empty
1 Electron head
2 Electron tail
3 Wire
)"},
    {"BriansBrain", R"(@RULE BriansBrain
Brian Silverman's rule of firing neurons. It acts like the Generations rule /2/3.
@TABLE
n_states:3
neighborhood:Moore
symmetries:permute
var any1={0,1,2}
var any2={any1}
var any3={any1}
var any4={any1}
var any5={any1}
var any6={any1}
var any7={any1}
var any8={any1}
var quiet1={0,2}
var quiet2={quiet1}
var quiet3={quiet1}
var quiet4={quiet1}
var quiet5={quiet1}
var quiet6={quiet1}
0, 1,1,quiet1,quiet2,quiet3,quiet4,quiet5,quiet6, 1
1, any1,any2,any3,any4,any5,any6,any7,any8, 2
2, any1,any2,any3,any4,any5,any6,any7,any8, 0
@NAMES
0 Resting
1 Firing
2 Recovering
)"},
    {"Langtons-Ant", R"(@RULE Langtons-Ant
Christopher Langton's ant, from 1986. It turns right on white and left on black, flips the square,
and steps forward. Ants that make for the same square destroy each other.
@TABLE
n_states:10
neighborhood:vonNeumann
symmetries:none
var n={0,1,2,3,4,5,6,7,8,9}
var e={n}
var s={n}
var w={n}
var ends_white={0,6,7,8,9}
var ends_black={1,2,3,4,5}
var goes_north={5,7}
var goes_east={2,8}
var goes_south={3,9}
var goes_west={4,6}
var not_north={0,1,2,3,4,6,8,9}
var not_east={0,1,3,4,5,6,7,9}
var not_south={0,1,2,4,5,6,7,8}
var not_west={0,1,2,3,5,7,8,9}
ends_white, not_south,not_west,goes_north,not_east, 2
ends_black, not_south,not_west,goes_north,not_east, 6
ends_white, not_south,not_west,not_north,goes_east, 3
ends_black, not_south,not_west,not_north,goes_east, 7
ends_white, goes_south,not_west,not_north,not_east, 4
ends_black, goes_south,not_west,not_north,not_east, 8
ends_white, not_south,goes_west,not_north,not_east, 5
ends_black, not_south,goes_west,not_north,not_east, 9
ends_white, n,e,s,w, 0
ends_black, n,e,s,w, 1
@COLORS
0 255 255 255
1 24 24 24
2 230 40 40
3 230 40 40
4 230 40 40
5 230 40 40
6 150 20 20
7 150 20 20
8 150 20 20
9 150 20 20
@NAMES
0 White
1 Black
2 Ant on white, facing north
3 Ant on white, facing east
4 Ant on white, facing south
5 Ant on white, facing west
6 Ant on black, facing north
7 Ant on black, facing east
8 Ant on black, facing south
9 Ant on black, facing west
)"},
}};

}  // namespace

std::span<const OwnRuleFile> OwnRuleFiles() { return kOwnRuleFiles; }

}  // namespace lifescope

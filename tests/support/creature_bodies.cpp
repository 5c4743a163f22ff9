#include "tests/support/bodies.hpp"
#include "tests/support/rig_sketch.hpp"

#include <fmt/format.h>

namespace rigwright::test {
namespace {

// The tables of joints read best a chain to a line or two.
// clang-format off

constexpr Girth thin{0.008};

/// A dog's trunk and legs, with the neck left to the caller.
RigSketch quadruped()
{
    RigSketch rig;
    rig.chain("", {{"hips", {0, 0.6, -0.3}}, {"back", {0, 0.61, -0.05}}, {"chest", {0, 0.6, 0.25}}}, {0.1})
        .pair("hips", {{"thigh", {0.08, 0.55, -0.32}}, {"shin", {0.09, 0.36, -0.24}}, {"hock", {0.09, 0.19, -0.38}},
                       {"paw", {0.09, 0.03, -0.35}}, {"", {0.09, 0.01, -0.28}}})
        .pair("chest", {{"blade", {0.04, 0.62, 0.22}}, {"arm", {0.09, 0.48, 0.3}}, {"forearm", {0.09, 0.31, 0.23}},
                        {"wrist", {0.09, 0.08, 0.26}}, {"", {0.09, 0.01, 0.32}}})
        .chain("hips", strand("tail", {0, 0.6, -0.38}, {0, 0.4, -0.8}, 5), {0.02});
    return rig;
}

constexpr std::string_view quadrupedLegs = "LeftFrontLeg arm_l-wrist_l; LeftHindLeg thigh_l-paw_l";

Body stag()
{
    RigSketch rig = quadruped();
    rig.chain("chest", {{"neck", {0, 0.66, 0.34}}, {"head", {0, 0.86, 0.48}}, {"", {0, 0.8, 0.7}}}, {0.07})
        .pair("head", {{"antler1", {0.04, 0.94, 0.5}}, {"antler2", {0.2, 1.1, 0.45}}, {"antler3", {0.3, 1.3, 0.42}},
                       {"", {0.3, 1.45, 0.5}}}, thin)
        .pair("back", strand("flank", {0.13, 0.55, -0.15}, {0.12, 0.5, 0.2}, 2), {0.05, 0.01});
    return {"stag", rig.character(), fmt::format("hips; Head neck-head; {}; Tail tail1-tail5", quadrupedLegs)};
}

Body dragon()
{
    RigSketch rig = quadruped();
    rig.chain("chest", {{"neck", {0, 0.66, 0.34}}, {"neck2", {0, 0.8, 0.5}}, {"head", {0, 0.9, 0.68}}}, {0.07})
        .pair("head", strand("horn", {0.04, 0.96, 0.68}, {0.1, 1.1, 0.55}, 2), thin)
        .pair("chest", {{"wing1", {0.08, 0.7, 0.18}}, {"wing2", {0.45, 0.8, 0.08}}, {"wing3", {0.95, 0.85, 0.25}}}, {0.1, 0.01});
    for (int i = 0; i < 3; ++i)
        rig.pair("wing3", strand(fmt::format("spar{}_", i), {0.97, 0.85, 0.24}, {1.7 - 0.3 * i, 0.8, 0.1 - 0.3 * i}, 2), {0.1, 0.01});
    return {"dragon", rig.character(),
            fmt::format("hips; Head neck-head; {}; LeftWing wing1_l-wing3_l+3; Tail tail1-tail5", quadrupedLegs)};
}

Body centaur()
{
    RigSketch rig = quadruped();
    rig.chain("chest", {{"waist", {0, 0.7, 0.3}}, {"torso", {0, 0.88, 0.31}}, {"neck", {0, 1.05, 0.3}},
                        {"head", {0, 1.11, 0.31}}, {"", {0, 1.25, 0.32}}}, {0.07})
        .pair("torso", {{"upper", {0.12, 1, 0.3}}, {"lower", {0.25, 0.87, 0.29}}, {"hand", {0.37, 0.75, 0.32}},
                        {"", {0.44, 0.68, 0.33}}});
    return {"centaur", rig.character(),
            fmt::format("hips; Head neck-head; LeftArm upper_l-hand_l; {}; Tail tail1-tail5", quadrupedLegs)};
}

Body gorilla()
{
    RigSketch rig;
    rig.chain("", {{"hips", {0, 0.62, -0.1}}, {"back", {0, 0.85, -0.05}}, {"chest", {0, 1.1, 0.02}},
                   {"neck", {0, 1.32, 0.1}}, {"head", {0, 1.4, 0.17}}, {"", {0, 1.6, 0.25}}}, {0.15})
        .pair("hips", {{"thigh", {0.15, 0.58, -0.1}}, {"shin", {0.2, 0.33, 0}}, {"foot", {0.2, 0.08, -0.1}}, {"", {0.22, 0, 0.12}}})
        .pair("chest", {{"arm", {0.3, 1.25, 0.05}}, {"forearm", {0.42, 0.75, 0}}, {"hand", {0.45, 0.25, 0.12}}, {"", {0.45, 0.02, 0.15}}});
    return {"gorilla", rig.character(), "hips; Head neck-head; LeftArm arm_l-hand_l; LeftLeg thigh_l-foot_l"};
}

Body tyrannosaur()
{
    RigSketch rig;
    rig.chain("", {{"hips", {0, 3.2, 0}}, {"back", {0, 3.2, 1}}, {"chest", {0, 3.1, 2.1}}, {"neck", {0, 3.3, 2.9}},
                   {"head", {0, 4, 3.6}}, {"", {0, 3.8, 5.1}}}, {0.5})
        .chain("hips", strand("tail", {0, 3.2, -0.7}, {0, 2.8, -6.5}, 8), {0.2})
        .pair("hips", {{"thigh", {0.5, 3, 0}}, {"shin", {0.6, 1.85, 0.5}}, {"hock", {0.6, 0.8, -0.2}},
                       {"foot", {0.6, 0.12, 0.1}}, {"", {0.6, 0, 0.8}}}, {0.2})
        .pair("chest", {{"arm", {0.45, 2.5, 2.4}}, {"forearm", {0.55, 2.1, 2.35}}, {"hand", {0.5, 1.95, 2.65}}}, {0.08})
        .pair("hand", strand("inner", {0.47, 1.92, 2.72}, {0.45, 1.8, 2.9}, 2))
        .pair("hand", strand("outer", {0.54, 1.92, 2.72}, {0.58, 1.78, 2.92}, 2));
    return {"tyrannosaur", rig.character(),
            "hips; Head neck-head; LeftArm arm_l-hand_l+2; LeftLeg thigh_l-foot_l; Tail tail1-tail8"};
}

Body foldedBird()
{
    RigSketch rig;
    rig.chain("", {{"hips", {0, 0.3, -0.05}}, {"chest", {0, 0.35, 0.06}}, {"neck", {0, 0.4, 0.12}},
                   {"head", {0, 0.52, 0.16}}, {"", {0, 0.51, 0.25}}}, {0.05})
        .chain("hips", strand("tail", {0, 0.3, -0.11}, {0, 0.28, -0.3}, 2), {0.04, 0.005})
        .pair("hips", {{"thigh", {0.04, 0.28, -0.04}}, {"shin", {0.05, 0.22, 0.02}}, {"hock", {0.05, 0.12, -0.04}},
                       {"foot", {0.05, 0.01, 0}}}, thin)
        .pair("foot", strand("toe", {0.05, 0.005, 0.01}, {0.05, 0, 0.07}, 2), thin)
        .pair("foot", strand("spur", {0.05, 0.005, -0.01}, {0.05, 0, -0.04}, 1), thin)
        .pair("chest", {{"wing1", {0.05, 0.38, 0.07}}, {"wing2", {0.08, 0.35, -0.04}}, {"wing3", {0.09, 0.34, 0.07}},
                        {"", {0.07, 0.29, -0.22}}}, {0.04, 0.005});
    return {"folded bird", rig.character(),
            "hips; Head neck-head; LeftLeg thigh_l-foot_l+2; LeftWing wing1_l-wing3_l; Tail tail1-tail2"};
}

Body bat()
{
    RigSketch rig;
    rig.chain("", {{"hips", {0, 1, -0.05}}, {"chest", {0, 1, 0.03}}, {"neck", {0, 1.005, 0.06}},
                   {"head", {0, 1.01, 0.08}}, {"", {0, 1.01, 0.12}}}, {0.02})
        .pair("head", strand("ear", {0.01, 1.025, 0.085}, {0.025, 1.055, 0.09}, 1), thin)
        .pair("hips", {{"thigh", {0.012, 0.995, -0.055}}, {"shin", {0.035, 0.985, -0.08}}, {"foot", {0.035, 0.97, -0.12}},
                       {"", {0.035, 0.965, -0.135}}}, {0.004})
        .pair("chest", {{"wing1", {0.02, 1.005, 0.04}}, {"wing2", {0.08, 1.01, 0.01}}, {"wing3", {0.17, 1.015, 0.06}}}, {0.02, 0.002});
    for (int i = 0; i < 3; ++i)
        rig.pair("wing3", strand(fmt::format("spar{}_", i), {0.175, 1.015, 0.058}, {0.34 - 0.08 * i, 1, 0.02 - 0.05 * i}, 2), {0.02, 0.002});
    return {"bat", rig.character(), "hips; Head neck-head; LeftLeg thigh_l-foot_l; LeftWing wing1_l-wing3_l+3"};
}

Body lizard()
{
    RigSketch rig;
    rig.chain("", {{"hips", {0, 0.03, -0.1}}, {"back", {0, 0.03, 0}}, {"chest", {0, 0.03, 0.1}}, {"neck", {0, 0.03, 0.14}},
                   {"head", {0, 0.035, 0.18}}, {"", {0, 0.03, 0.26}}}, {0.025})
        .chain("hips", strand("tail", {0, 0.03, -0.13}, {0, 0.01, -0.55}, 8), thin)
        .pair("hips", {{"thigh", {0.02, 0.025, -0.1}}, {"shin", {0.08, 0.025, -0.08}}, {"foot", {0.13, 0.02, -0.11}},
                       {"", {0.155, 0.02, -0.1}}}, thin)
        .pair("chest", {{"arm", {0.02, 0.025, 0.1}}, {"forearm", {0.07, 0.025, 0.085}}, {"hand", {0.11, 0.02, 0.11}},
                        {"", {0.125, 0.02, 0.125}}}, thin);
    return {"lizard", rig.character(),
            "hips; Head neck-head; LeftFrontLeg arm_l-hand_l; LeftHindLeg thigh_l-foot_l; Tail tail1-tail8"};
}

/// Pairs named "leg1a" to "leg1c" and so on, fanned from the front. Returns their part of the outline.
std::string addSprawledLegs(RigSketch& rig, std::string_view parent, int count, double spacing)
{
    std::string outline;
    for (int i = 1; i <= count; ++i) {
        const double z = spacing * ((count + 1) / 2.0 - i);
        const std::string name = fmt::format("leg{}", i);
        rig.pair(parent, {{name + "a", {0.1, 0.15, z}}, {name + "b", {0.26, 0.25, 1.8 * z}},
                          {name + "c", {0.42, 0.16, 2.5 * z}}, {"", {0.5, 0, 2.9 * z}}}, {0.015});
        outline += fmt::format("; LeftLeg{0} leg{0}a_l-leg{0}c_l", i);
    }
    return outline;
}

void addClaws(RigSketch& rig, std::string_view parent)
{
    rig.pair(parent, {{"arm", {0.08, 0.15, 0.14}}, {"forearm", {0.24, 0.17, 0.24}}, {"claw", {0.22, 0.16, 0.44}}})
        .pair("claw", strand("fixed", {0.2, 0.16, 0.52}, {0.15, 0.16, 0.62}, 1))
        .pair("claw", strand("moving", {0.23, 0.16, 0.53}, {0.2, 0.16, 0.64}, 1));
}

Body crab()
{
    RigSketch rig;
    rig.chain("", {{"root", {0, 0, 0}}}, bare).chain("root", {{"shell", {0, 0.17, 0}}}, {0.2})
        .pair("shell", strand("stalk", {0.04, 0.22, 0.15}, {0.05, 0.3, 0.17}, 2), thin);
    addClaws(rig, "shell");
    const std::string legs = addSprawledLegs(rig, "shell", 4, 0.06);
    return {"crab", rig.character(), "shell; LeftArm arm_l-claw_l+2" + legs};
}

Body scorpion()
{
    RigSketch rig;
    rig.chain("", {{"body", {0, 0.16, -0.05}}, {"head", {0, 0.17, 0.13}}, {"", {0, 0.16, 0.25}}}, {0.1})
        .chain("body", {{"tail1", {0, 0.17, -0.2}}, {"tail2", {0, 0.22, -0.38}}, {"tail3", {0, 0.38, -0.48}},
                        {"tail4", {0, 0.56, -0.42}}, {"tail5", {0, 0.66, -0.25}}, {"", {0, 0.62, -0.05}}});
    addClaws(rig, "body");
    const std::string legs = addSprawledLegs(rig, "body", 4, 0.06);
    return {"scorpion", rig.character(), "body; Head head-head; LeftArm arm_l-claw_l+2" + legs + "; Tail tail1-tail5"};
}

Body bee()
{
    RigSketch rig;
    rig.chain("", {{"body", {0, 0.2, 0}}, {"head", {0, 0.22, 0.22}}, {"", {0, 0.18, 0.36}}}, {0.08})
        .chain("body", strand("tail", {0, 0.2, -0.15}, {0, 0.12, -0.6}, 3), {0.08})
        .pair("head", {{"feeler1", {0.03, 0.28, 0.3}}, {"feeler2", {0.12, 0.42, 0.38}}, {"", {0.22, 0.36, 0.58}}}, thin)
        .pair("body", strand("fore", {0.05, 0.29, 0.06}, {0.6, 0.42, -0.05}, 1), {0.08, 0.002})
        .pair("body", strand("rear", {0.05, 0.28, -0.02}, {0.45, 0.36, -0.25}, 1), {0.06, 0.002});
    addSprawledLegs(rig, "body", 3, 0.08);
    return {"bee", rig.character(),
            "body; Head head-head; LeftFrontLeg leg1a_l-leg1c_l; LeftHindLeg leg3a_l-leg3c_l; "
            "LeftMiddleLeg leg2a_l-leg2c_l; LeftWing fore1_l-fore1_l; LeftWing2 rear1_l-rear1_l; Tail tail1-tail3"};
}

Body fish()
{
    RigSketch rig;
    rig.chain("", {{"body", {0, 0, 0.1}}, {"head", {0, 0, 0.25}}, {"", {0, -0.02, 0.45}}}, {0.1})
        .chain("body", strand("tail", {0, 0, -0.05}, {0, 0, -0.6}, 4), {0.03})
        .chain("body", strand("dorsal", {0, 0.12, 0.1}, {0, 0.3, -0.05}, 2), thin)
        .pair("body", strand("fin", {0.08, -0.05, 0.2}, {0.22, -0.14, 0.08}, 2), {0.04, 0.004});
    return {"fish", rig.character(), "body; Head head-head; LeftLimb fin1_l-fin2_l; Tail tail1-tail4"};
}

Body snake()
{
    RigSketch rig;
    rig.chain("", {{"body", {0, 0.03, 0.5}}, {"neck", {0, 0.03, 0.62}}, {"head", {0, 0.04, 0.74}}}, {0.03})
        .pair("head", {{"eye", {0.02, 0.055, 0.79}}}, thin)
        .chain("body", strand("tail", {0, 0.03, 0.38}, {0, 0.01, -1.2}, 14), {0.02});
    return {"snake", rig.character(), "body; Head neck-head; Tail tail1-tail14"};
}

// clang-format on

} // namespace

std::vector<Body> creatureBodies()
{
    return {stag(),   dragon(), centaur(),  gorilla(), tyrannosaur(), foldedBird(), bat(),
            lizard(), crab(),   scorpion(), bee(),     fish(),        snake()};
}

} // namespace rigwright::test

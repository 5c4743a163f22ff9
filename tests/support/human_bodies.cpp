#include "tests/support/bodies.hpp"
#include "tests/support/rig_sketch.hpp"

#include <fmt/format.h>

namespace rigwright::test {
namespace {

// The tables of joints read best a chain to a line or two.
// clang-format off

constexpr Girth finger{0.008};

RigSketch torso()
{
    RigSketch rig;
    rig.chain("", {{"root", {0, 0, 0}}}, bare)
        .chain("root", {{"hips", {0, 0.97, 0}}, {"waist", {0, 1.08, 0.01}}, {"belly", {0, 1.2, 0}},
                        {"chest", {0, 1.33, -0.01}}, {"neck", {0, 1.5, -0.02}}, {"head", {0, 1.59, 0}},
                        {"", {0, 1.79, 0.01}}}, {0.1});
    return rig;
}

void addLegs(RigSketch& rig, std::string_view parent = "hips")
{
    rig.pair(parent, {{"thigh", {0.09, 0.92, 0}}, {"shin", {0.1, 0.5, 0.01}}, {"foot", {0.1, 0.09, -0.02}},
                      {"toe", {0.11, 0.02, 0.11}}, {"", {0.11, 0.02, 0.18}}});
}

void addArms(RigSketch& rig, std::string_view parent = "chest")
{
    rig.pair(parent, {{"clavicle", {0.03, 1.44, 0.01}}, {"arm", {0.18, 1.44, -0.02}},
                      {"forearm", {0.46, 1.44, -0.03}}, {"hand", {0.72, 1.44, -0.02}}});
}

void addFingers(RigSketch& rig, bool metacarpals = false)
{
    rig.pair("hand", strand("thumb", {0.745, 1.43, 0.01}, {0.82, 1.41, 0.07}, 3), finger);
    double z = 0.01;
    for (const std::string name : {"index", "middle", "ring", "pinky"}) {
        std::vector<SketchedJoint> joints = strand(name, {0.815, 1.44, z}, {0.9, 1.435, z}, 3);
        if (metacarpals)
            joints.insert(joints.begin(), {name + "0", {0.745, 1.44, z / 2 - 0.01}});
        rig.pair("hand", joints, finger);
        z -= 0.02;
    }
}

RigSketch human()
{
    RigSketch rig = torso();
    addLegs(rig);
    addArms(rig);
    addFingers(rig);
    return rig;
}

constexpr std::string_view humanOutline = "hips; Head neck-head; LeftArm arm_l-hand_l+5; LeftLeg thigh_l-foot_l+1";

/// Twist bones on side branches, metacarpals, sockets, correctives and IK markers.
Body gameMannequin()
{
    RigSketch rig = torso();
    addLegs(rig);
    addArms(rig);
    addFingers(rig, true);
    rig.pair("arm", {{"armTwist1", {0.185, 1.44, -0.02}}}).pair("arm", {{"armTwist2", {0.36, 1.44, -0.026}}})
        .pair("forearm", {{"forearmTwist", {0.62, 1.44, -0.024}}}).pair("thigh", {{"thighTwist", {0.095, 0.72, 0.005}}})
        .pair("shin", {{"shinTwist", {0.1, 0.3, -0.005}}}).pair("hand", {{"wristFix", {0.72, 1.47, -0.02}}}, finger)
        .pair("hand", {{"socket", {0.79, 1.41, -0.02}}}, bare).pair("chest", {{"pectoral", {0.1, 1.35, 0.1}}})
        .chain("root", {{"ikFeet", {0, 0, 0}}}, bare).pair("ikFeet", {{"ikFoot", {0.1, 0.09, -0.02}}}, bare)
        .chain("root", {{"ikHands", {0, 0, 0}}, {"ikGun", {-0.72, 1.44, -0.02}}}, bare)
        .pair("ikGun", {{"ikHand", {0.72, 1.44, -0.02}}}, bare);
    return {"game mannequin", rig.character(), std::string(humanOutline)};
}

/// Hips and waist hang side by side from a centre, and twist chains start at the joints.
Body splitHips()
{
    RigSketch rig;
    rig.chain("", {{"root", {0, 0, 0}}}, bare).chain("root", {{"hips", {0, 0.97, 0}}}, bare)
        .chain("hips", {{"lower", {0, 0.97, 0}}})
        .chain("hips", {{"waist", {0, 1.05, 0}}, {"chest", {0, 1.25, 0}}, {"neck", {0, 1.5, -0.02}},
                        {"neck2", {0, 1.54, -0.01}}, {"head", {0, 1.59, 0}}});
    addLegs(rig, "lower");
    addArms(rig);
    addFingers(rig);
    rig.chain("head", {{"face", {0, 1.59, 0}}}, bare).pair("face", {{"eye", {0.03, 1.66, 0.08}}}, finger)
        .pair("chest", {{"rib", {0.1, 1.33, 0.03}}, {"breast", {0.1, 1.32, 0.1}}, {"", {0.1, 1.32, 0.14}}})
        .pair("arm", strand("armTwist", {0.18, 1.44, -0.02}, {0.46, 1.44, -0.03}, 2))
        .pair("forearm", strand("forearmTwist", {0.46, 1.44, -0.03}, {0.72, 1.44, -0.02}, 2))
        .pair("thigh", strand("thighTwist", {0.09, 0.92, 0}, {0.1, 0.5, 0.01}, 2))
        .pair("shin", strand("shinTwist", {0.1, 0.5, 0.01}, {0.1, 0.09, -0.02}, 2));
    return {"split hips", rig.character(), std::string(humanOutline)};
}

/// Every segment is two bones in line, there are no fingers, and the limbs hang from the root beside the spine.
Body flatDeformBones()
{
    RigSketch rig = torso();
    rig.pair("root", {{"thigh", {0.09, 0.92, 0}}, {"thighTwist", {0.095, 0.71, 0.005}}, {"shin", {0.1, 0.5, 0.01}},
                      {"shinTwist", {0.1, 0.295, -0.005}}, {"foot", {0.1, 0.09, -0.02}}, {"toe", {0.11, 0.02, 0.11}},
                      {"", {0.11, 0.02, 0.18}}})
        .pair("root", {{"arm", {0.18, 1.44, -0.02}}, {"armTwist", {0.3, 1.37, -0.04}}, {"forearm", {0.42, 1.3, -0.06}},
                       {"forearmTwist", {0.53, 1.24, -0.04}}, {"hand", {0.64, 1.18, -0.02}}, {"", {0.72, 1.13, -0.02}}});
    return {"flat deform bones", rig.character(), "hips; Head neck-head; LeftArm arm_l-hand_l; LeftLeg thigh_l-foot_l+1"};
}

/// Doubled shoulder bones, a twist bone in each arm segment, a centre at the knees' height, and leg targets.
Body dancer()
{
    RigSketch rig;
    rig.chain("", {{"root", {0, 0, 0}}, {"centre", {0, 0.64, 0}}, {"groove", {0, 0.66, 0}}, {"hips", {0, 0.95, 0}}}, bare)
        .chain("hips", {{"lower", {0, 1.03, 0}}})
        .chain("hips", {{"waist", {0, 1.03, 0}}, {"chest", {0, 1.2, 0}}, {"neck", {0, 1.5, -0.02}},
                        {"head", {0, 1.57, 0}}, {"", {0, 1.8, 0}}}, {0.1});
    addLegs(rig, "lower");
    rig.pair("chest", {{"shoulderParent", {0.02, 1.45, 0}}, {"clavicle", {0.02, 1.45, 0}}, {"cancel", {0.12, 1.44, 0}},
                       {"arm", {0.12, 1.44, 0}}, {"armTwist", {0.33, 1.44, -0.006}}, {"forearm", {0.46, 1.44, -0.01}},
                       {"forearmTwist", {0.61, 1.44, -0.016}}, {"hand", {0.72, 1.44, -0.02}}})
        .pair("root", {{"legParent", {0.1, 0, -0.02}}, {"legTarget", {0.1, 0.09, -0.02}},
                       {"toeTarget", {0.11, 0.02, 0.11}}}, bare);
    addFingers(rig);
    return {"dancer", rig.character(), std::string(humanOutline)};
}

/// As in statistical body models: a wrist, then one hand joint, and no ends.
Body bodyModel()
{
    RigSketch rig;
    rig.chain("", {{"hips", {0, 0.95, 0.03}}, {"waist", {0, 1.06, 0}}, {"belly", {0, 1.2, 0.01}}, {"chest", {0, 1.25, 0.03}},
                   {"neck", {0, 1.47, -0.01}}, {"head", {0, 1.54, 0.04}}})
        .pair("hips", {{"thigh", {0.07, 0.86, 0.02}}, {"shin", {0.1, 0.48, 0.02}}, {"foot", {0.09, 0.08, -0.03}},
                       {"toe", {0.12, 0.02, 0.09}}})
        .pair("chest", {{"clavicle", {0.08, 1.37, 0}}, {"arm", {0.17, 1.4, -0.01}}, {"forearm", {0.43, 1.39, -0.04}},
                        {"hand", {0.68, 1.4, -0.04}}, {"palm", {0.77, 1.39, -0.05}}});
    Character character = rig.character();
    character.meshes.clear();
    return {"body model", character, "hips; Head neck-head; LeftArm arm_l-hand_l; LeftLeg thigh_l-foot_l+1"};
}

Body chibi()
{
    RigSketch rig;
    rig.chain("", {{"hips", {0, 0.25, 0}}, {"chest", {0, 0.38, 0}}, {"head", {0, 0.55, 0}}, {"", {0, 1.05, 0}}}, {0.2})
        .pair("hips", {{"thigh", {0.09, 0.24, 0}}, {"shin", {0.09, 0.15, 0.005}}, {"foot", {0.09, 0.06, 0}},
                       {"", {0.09, 0.01, 0.12}}})
        .pair("chest", {{"arm", {0.15, 0.48, 0}}, {"forearm", {0.2, 0.33, -0.01}}, {"hand", {0.24, 0.19, 0}},
                        {"", {0.26, 0.08, 0.01}}})
        .pair("head", strand("ear", {0.12, 0.98, 0}, {0.25, 1.45, -0.05}, 3));
    return {"chibi", rig.character(), "hips; Head head-head; LeftArm arm_l-hand_l; LeftLeg thigh_l-foot_l"};
}

Body blocks()
{
    RigSketch rig;
    rig.chain("", {{"hips", {0, 0.75, 0}}, {"chest", {0, 0.8, 0}}, {"head", {0, 1.5, 0}}, {"", {0, 2, 0}}}, {0.2})
        .pair("hips", {{"leg", {0.12, 0.75, 0}}, {"", {0.12, 0, 0}}}, {0.1})
        .pair("chest", {{"arm", {0.35, 1.45, 0}}, {"", {0.37, 0.7, 0}}}, {0.1});
    return {"blocks", rig.character(), "hips; Head head-head; LeftArm arm_l-arm_l; LeftLeg leg_l-leg_l"};
}

Body angel()
{
    RigSketch rig = human();
    rig.pair("chest", {{"wing1", {0.06, 1.4, -0.12}}, {"wing2", {0.35, 1.6, -0.3}}, {"wing3", {0.75, 1.7, -0.35}},
                       {"", {1.2, 1.45, -0.4}}});
    return {"angel", rig.character(), fmt::format("{}; LeftWing wing1_l-wing3_l", humanOutline)};
}

Body fourArms()
{
    RigSketch rig = torso();
    addLegs(rig);
    rig.pair("chest", {{"arm", {0.18, 1.44, 0}}, {"forearm", {0.46, 1.44, -0.02}}, {"hand", {0.72, 1.44, 0}}, {"", {0.88, 1.44, 0}}})
        .pair("belly", {{"under", {0.16, 1.25, 0}}, {"underFore", {0.4, 1.15, -0.02}}, {"underHand", {0.62, 1.06, 0}},
                        {"", {0.76, 1, 0}}});
    return {"four arms", rig.character(),
            "hips; Head neck-head; LeftArm arm_l-hand_l; LeftArm2 under_l-underHand_l; LeftLeg thigh_l-foot_l+1"};
}

Body oneArm()
{
    RigSketch rig = torso();
    addLegs(rig);
    rig.chain("chest", {{"clavicle", {-0.03, 1.44, 0}}, {"arm", {-0.18, 1.44, 0}}, {"forearm", {-0.38, 1.24, -0.02}},
                        {"hand", {-0.56, 1.06, 0}}, {"", {-0.66, 0.96, 0}}});
    return {"one arm", rig.character(), "hips; Head neck-head; LeftLeg thigh_l-foot_l+1; RightArm arm-hand"};
}

Body mermaid()
{
    RigSketch rig = torso();
    addArms(rig);
    addFingers(rig);
    rig.chain("hips", strand("tail", {0, 0.88, 0}, {0, -0.2, -0.1}, 6));
    return {"mermaid", rig.character(), "hips; Head neck-head; LeftArm arm_l-hand_l+5; Tail tail1-tail6"};
}

// clang-format on

} // namespace

std::vector<Body> humanBodies()
{
    return {{"human", human().character(), std::string(humanOutline)},
            gameMannequin(),
            splitHips(),
            flatDeformBones(),
            dancer(),
            bodyModel(),
            chibi(),
            blocks(),
            angel(),
            fourArms(),
            oneArm(),
            mermaid()};
}

} // namespace rigwright::test

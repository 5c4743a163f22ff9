#include "resources/samples/gait.hpp"
#include "resources/samples/human_body.hpp"
#include "resources/samples/samples.hpp"

#include <fmt/format.h>

namespace rigwright {
namespace samples {
namespace {

void addTwistBone(Figure& figure, const std::string& bone, const std::string& next, double place)
{
    const Vec3 point = figure.at(bone) + (figure.at(next) - figure.at(bone)) * place;
    figure.addBones(bone, {{bone + "Twist", point}}, figure.at(next));
}

std::string fingerBone(const Flank& side, std::size_t finger, std::size_t joint)
{
    return fmt::format("{}{}", side(fingerNames.at(finger)), joint + 1);
}

void addArm(Figure& figure, const Flank& side)
{
    const Affine arm = characterFromArm(side);
    figure.addBones("UpperChest",
                    {{side("Shoulder"), side(0.03, 1.455, 0)},
                     {side("UpperArm"), arm.translation()},
                     {side("Forearm"), arm * Vec3(0.29, 0, -0.02)},
                     {side("Hand"), arm * Vec3(0.545, 0, 0.02)}},
                    arm * Vec3(0.64, 0, 0.025));
    for (std::size_t finger = 0; finger < fingerNames.size(); ++finger) {
        const std::array<Vec3, 4> points = fingerPoints(finger);
        std::vector<NamedPoint> joints;
        joints.reserve(3);
        for (std::size_t joint = 0; joint < 3; ++joint)
            joints.push_back({fingerBone(side, finger, joint), arm * points.at(joint)});
        figure.addBones(side("Hand"), joints, arm * points.back());
    }
    addTwistBone(figure, side("Forearm"), side("Hand"), 0.6);
    addTwistBone(figure, side("UpperArm"), side("Forearm"), 0.6);
}

void addHumanSkeleton(Figure& figure)
{
    figure.addBones("",
                    {{"Hips", {0, 0.98, 0}},
                     {"Spine", {0, 1.08, 0}},
                     {"Chest", {0, 1.21, -0.005}},
                     {"UpperChest", {0, 1.34, -0.015}},
                     {"Neck", {0, 1.5, -0.025}},
                     {"Head", {0, 1.605, -0.005}}},
                    {0, 1.79, -0.005});
    for (const Flank& side : flanks)
        addArm(figure, side);
    for (const Flank& side : flanks) {
        figure.addBones("Hips",
                        {{side("UpperLeg"), side(0.09, 0.93, 0)},
                         {side("LowerLeg"), side(0.1, 0.51, 0.02)},
                         {side("Foot"), side(0.11, 0.09, -0.02)},
                         {side("Toes"), side(0.115, 0.025, 0.115)}},
                        side(0.115, 0.025, 0.19));
        addTwistBone(figure, side("UpperLeg"), side("LowerLeg"), 0.6);
    }
}

/// `phase` is that of the leg on the same side, which the arm swings against.
void swingArm(Frame& frame, const Flank& side, double phase)
{
    const double forward = wave(phase, 0.52);
    const Mat3 arm = characterFromArm(side).linear();
    frame.turn(side("Shoulder"), {0, -3 * forward * side.sign, -8 * side.sign});
    frame.turn(side("UpperArm"), {4 - 17 * forward, 0, (armDroopDegrees - 73) * side.sign});
    frame.turnAbout(side("Forearm"), arm.col(1), -side.sign * (11 + 11 * wave(phase, 0.58)));
    frame.turnAbout(side("Hand"), arm.col(1), -side.sign * 4 * wave(phase, 0.68));
    for (std::size_t finger = 1; finger < fingerNames.size(); ++finger) {
        frame.turnAbout(fingerBone(side, finger, 0), arm.col(1), side.sign * 6 * (2.5 - static_cast<double>(finger)));
        for (std::size_t joint = 0; joint < 3; ++joint)
            frame.turnAbout(fingerBone(side, finger, joint), arm.col(2),
                            -side.sign * (9 + 3 * static_cast<double>(finger)));
    }
    frame.turnAbout(fingerBone(side, 0, 0), arm.col(1), side.sign * 18);
}

/// The left heel lands at phase 0.
void walkUpright(Frame& frame, double phase)
{
    const Step step{.lands = 0.31,
                    .leaves = -0.45,
                    .stance = 0.6,
                    .lift = 0.04,
                    .heelBehind = 0.05,
                    .pitchDegrees = {{0, -18}, {0.12, 0}, {0.3, 0}, {0.68, 56}, {1, -18}}};
    frame.moveRoot({0.018 * wave(phase, 0.3), -0.018 + 0.016 * wave(2 * phase, 0.56), 0});
    frame.turn("Hips", {2, -6 * wave(phase, 0), 2.5 * wave(phase, 0.18)});
    frame.turn("Spine", {0.5, 3 * wave(phase, 0), -2 * wave(phase, 0.18)});
    frame.turn("Chest", {0.6 * wave(2 * phase, 0.2), 4 * wave(phase, 0), -1.2 * wave(phase, 0.18)});
    frame.turn("UpperChest", {0, 3 * wave(phase, 0), 0});
    frame.turn("Neck", {0, -2 * wave(phase, 0), 0.7 * wave(phase, 0.18)});
    frame.turn("Head", {-1.5 - 0.6 * wave(2 * phase, 0.2), -1.5 * wave(phase, 0), 0});
    for (const Flank& side : flanks) {
        const double own = side.sign > 0 ? phase : phase + 0.5;
        frame.placeLeg({side("UpperLeg"), side("LowerLeg"), side("Foot"), side("Toes")}, step, own, 0.03 * side.sign);
        swingArm(frame, side, own);
    }
}

Character makeHuman()
{
    Figure figure("Human");
    addHumanSkeleton(figure);
    addHumanBody(figure);
    figure.addClip(makeCycle(figure, "Walk", 32, walkUpright));
    return figure.character();
}

} // namespace
} // namespace samples

Character sampleHuman()
{
    static const Character human = samples::makeHuman();
    return human;
}

} // namespace rigwright

#include "resources/samples/gait.hpp"
#include "resources/samples/samples.hpp"

#include <fmt/format.h>

namespace rigwright {
namespace samples {
namespace {

using Leg = std::array<std::string, 4>;

Leg legOf(const Flank& side, std::string_view end)
{
    const std::string stem = side(end);
    return {stem + "UpperLeg", stem + "LowerLeg", stem + "Foot", stem + "Toes"};
}

void addAnimalSkeleton(Figure& figure)
{
    figure.addBones("",
                    {{"Hips", {0, 0.55, -0.26}},
                     {"Spine", {0, 0.566, -0.13}},
                     {"Spine1", {0, 0.566, 0.01}},
                     {"Chest", {0, 0.566, 0.15}},
                     {"Neck", {0, 0.59, 0.28}},
                     {"Neck1", {0, 0.665, 0.345}},
                     {"Head", {0, 0.745, 0.395}}},
                    {0, 0.73, 0.6});
    figure.addBones("Head", {{"Jaw", {0, 0.715, 0.44}}}, {0, 0.69, 0.58});
    figure.addBones("Hips",
                    {{"Tail1", {0, 0.575, -0.35}},
                     {"Tail2", {0, 0.575, -0.43}},
                     {"Tail3", {0, 0.585, -0.51}},
                     {"Tail4", {0, 0.615, -0.585}},
                     {"Tail5", {0, 0.66, -0.645}}},
                    {0, 0.715, -0.685});
    for (const Flank& side : flanks) {
        const Leg front = legOf(side, "Front");
        figure.addBones("Chest",
                        {{side("Shoulder"), side(0.05, 0.58, 0.2)},
                         {front[0], side(0.075, 0.46, 0.27)},
                         {front[1], side(0.075, 0.32, 0.195)},
                         {front[2], side(0.07, 0.115, 0.225)},
                         {front[3], side(0.07, 0.025, 0.24)}},
                        side(0.07, 0.02, 0.29));
        const Leg hind = legOf(side, "Hind");
        figure.addBones("Hips",
                        {{hind[0], side(0.065, 0.51, -0.28)},
                         {hind[1], side(0.08, 0.335, -0.205)},
                         {hind[2], side(0.075, 0.17, -0.34)},
                         {hind[3], side(0.075, 0.025, -0.32)}},
                        side(0.075, 0.02, -0.27));
        figure.addBones("Head", {{side("Ear"), side(0.045, 0.81, 0.405)}}, side(0.065, 0.9, 0.405));
    }
}

/// Weights that change from bone to bone at each joint of a line, over `blur` either side of it.
Ramp rampThrough(const Figure& figure, const Vec3& axis, const std::vector<std::string>& bones, double blur)
{
    std::vector<NamedPoint> stops;
    for (std::size_t i = 1; i < bones.size(); ++i) {
        stops.push_back({bones[i - 1], figure.at(bones[i]) - axis * blur});
        stops.push_back({bones[i], figure.at(bones[i]) + axis * blur});
    }
    return figure.ramp(axis, stops);
}

struct Coat {
    Colour tan = fromSrgb(0xC9823F);
    Colour cream = fromSrgb(0xF1E4CE);
};

void addLegs(const Figure& figure, const Flank& side, std::vector<Blob>& blobs)
{
    const auto [tan, cream] = Coat();
    for (const bool isFront : {true, false}) {
        const Leg leg = legOf(side, isFront ? "Front" : "Hind");
        const Ramp ramp = rampThrough(figure, -Vec3::UnitY(),
                                      {isFront ? side("Shoulder") : "Hips", leg[0], leg[1], leg[2], leg[3]}, 0.035);
        const Vec3 paw = figure.at(leg[3]);
        const Vec3 slim(0.68, 1, 1);
        if (isFront)
            blobs.push_back({figure.at(side("Shoulder")) - Vec3(0, 0.03, 0), figure.at(leg[0]), 0.05, 0.052, ramp, 0.03,
                             slim, tan});
        blobs.push_back({figure.at(leg[0]), figure.at(leg[1]), isFront ? 0.052 : 0.088, isFront ? 0.04 : 0.048, ramp,
                         0.02, slim, tan});
        blobs.push_back(
            {figure.at(leg[1]), figure.at(leg[2]), isFront ? 0.034 : 0.042, 0.022, ramp, 0.01, {0.85, 1, 1}, tan});
        blobs.push_back({figure.at(leg[2]), paw + Vec3(0, 0.01, 0), 0.022, 0.02, ramp, 0.005, {0.9, 1, 1}, cream});
        blobs.push_back({paw + Vec3(0, -0.004, 0.005),
                         paw + Vec3(0, -0.008, 0.032),
                         0.027,
                         0.027,
                         figure.rigid(leg[3]),
                         0.012,
                         {1, 0.85, 1},
                         cream});
    }
}

Part body(const Figure& figure)
{
    const auto [tan, cream] = Coat();
    const Vec3 round = Vec3::Ones();
    const Ramp back = rampThrough(figure, Vec3::UnitZ(), {"Hips", "Spine", "Spine1", "Chest"}, 0.065);
    const Ramp neck = rampThrough(figure, Vec3(0, 0.7, 0.7), {"Chest", "Neck", "Neck1", "Head"}, 0.045);
    const Ramp tail = rampThrough(figure, -Vec3::UnitZ(), {"Hips", "Tail1", "Tail2", "Tail3", "Tail4", "Tail5"}, 0.028);
    const Ramp head = figure.rigid("Head");
    Part part{
        .blobs = {{{0, 0.52, -0.27}, {0, 0.52, -0.12}, 0.088, 0.086, back, 0.02, {0.86, 1, 1}, tan},
                  {{0, 0.52, -0.12}, {0, 0.478, 0.15}, 0.086, 0.135, back, 0.004, {0.8, 1, 1}, tan},
                  {{0, 0.475, -0.1}, {0, 0.41, 0.15}, 0.046, 0.07, back, 0.02, {0.8, 1, 1}, cream},
                  {{0, 0.53, 0.23}, {0, 0.73, 0.385}, 0.108, 0.068, neck, 0.03, {0.85, 1, 1}, tan},
                  {{0, 0.46, 0.275}, {0, 0.68, 0.405}, 0.062, 0.042, neck, 0.02, {0.85, 1, 1}, cream},
                  {{0, 0.765, 0.41}, {0, 0.765, 0.44}, 0.066, 0.06, head, 0.02, round, tan},
                  {{0, 0.745, 0.48}, {0, 0.732, 0.575}, 0.036, 0.024, head, 0.02, round, cream},
                  {{0, 0.712, 0.45}, {0, 0.702, 0.562}, 0.034, 0.016, figure.rigid("Jaw"), 0.004, {1, 0.75, 1}, cream}},
        .hems = {{Vec3::Zero(), -Vec3::UnitY()}},
        .cell = {0.0075, 0.009, 0.009},
        .weightBlur = 0.01};
    const std::array radii{0.024, 0.027, 0.033, 0.034, 0.026, 0.009};
    for (std::size_t i = 0; i < 5; ++i) {
        const Vec3 to = i < 4 ? figure.at(fmt::format("Tail{}", i + 2)) : Vec3(0, 0.715, -0.685);
        part.blobs.push_back({figure.at(fmt::format("Tail{}", i + 1)), to, radii.at(i), radii.at(i + 1), tail,
                              i == 0 ? 0.03 : 0.003, round, i == 4 ? cream : tan});
    }
    for (const Flank& side : flanks) {
        addLegs(figure, side, part.blobs);
        part.blobs.push_back({side(0.042, 0.815, 0.405),
                              side(0.062, 0.892, 0.405),
                              0.03,
                              0.008,
                              rampThrough(figure, Vec3::UnitY(), {"Head", side("Ear")}, 0.02),
                              0.012,
                              {1, 1, 0.6},
                              fromSrgb(0x9C5C2A)});
    }
    return part;
}

/// The feet land in a walking dog's order: left hind, left front, right hind, right front.
void walkOnFours(Frame& frame, double phase)
{
    const Step hind{
        .lands = 0.19, .leaves = -0.11, .stance = 0.64, .lift = 0.04, .pitchDegrees = {{0, -22}, {0.72, 38}, {1, -22}}};
    const Step front{.lands = 0.14,
                     .leaves = -0.16,
                     .stance = 0.64,
                     .lift = 0.045,
                     .pitchDegrees = {{0, -14}, {0.55, 22}, {0.78, 80}, {1, -14}}};
    frame.moveRoot({0.005 * wave(phase, 0.3), -0.016 + 0.005 * wave(2 * phase, 0.64), 0});
    frame.turn("Hips", {0.7 * wave(2 * phase, 0.64), -4 * wave(phase, 0), 2.5 * wave(phase, 0.3)});
    frame.turn("Spine", {0, 4 * wave(phase, 0), -1.5 * wave(phase, 0.3)});
    frame.turn("Spine1", {0, 3 * wave(phase, 0), -wave(phase, 0.3)});
    frame.turn("Chest", {0, -2 * wave(phase, 0.1), 1.5 * wave(phase, 0.5)});
    frame.turn("Neck", {9 + 2 * wave(2 * phase, 0.7), 0, 0});
    frame.turn("Head", {-6 - 1.5 * wave(2 * phase, 0.85), 0, 0});
    for (int joint = 1; joint <= 5; ++joint)
        frame.turn(fmt::format("Tail{}", joint), {2, 7 * wave(phase, 0.1 + 0.08 * joint), 0});
    for (const Flank& side : flanks) {
        const double own = side.sign > 0 ? phase : phase + 0.5;
        frame.placeLeg(legOf(side, "Hind"), hind, own, 0.012 * side.sign);
        frame.turn(side("Shoulder"), {2 - 12 * wave(own, 0.25), 0, 0});
        frame.placeLeg(legOf(side, "Front"), front, own - 0.2, 0.012 * side.sign);
        frame.turn(side("Ear"), {3 * wave(2 * phase, 0), 0, 0});
    }
}

Character makeAnimal()
{
    Figure figure("Animal");
    addAnimalSkeleton(figure);
    figure.addMesh("Body", "Coat", 0xFFFFFF, {body(figure)});
    const auto bead = [&](const Vec3& centre, double radius) {
        return Part{.blobs = {{centre, centre, radius, radius, figure.rigid("Head"), 0.001}},
                    .cell = Vec3::Constant(radius / 4)};
    };
    figure.addMesh(
        "Features", "Dark", 0x241C18,
        {bead({0, 0.741, 0.593}, 0.014), bead({0.033, 0.783, 0.482}, 0.0095), bead({-0.033, 0.783, 0.482}, 0.0095)});
    figure.addClip(makeCycle(figure, "Walk", 28, walkOnFours));
    return figure.character();
}

} // namespace
} // namespace samples

Character sampleAnimal()
{
    static const Character animal = samples::makeAnimal();
    return animal;
}

} // namespace rigwright

#include "resources/samples/human_body.hpp"

#include <fmt/format.h>

#include <cmath>

namespace rigwright::samples {
namespace {

constexpr std::uint32_t skinColour = 0xD9A582;
constexpr std::uint32_t hairColour = 0x3D2A20;

Vec3 height(double y)
{
    return {0, y, 0};
}

Ramp trunkRamp(const Figure& figure)
{
    return figure.ramp(
        Vec3::UnitY(),
        {{"Hips", height(1.03)}, {"Spine", height(1.14)}, {"Chest", height(1.27)}, {"UpperChest", height(1.4)}});
}

Ramp armRamp(const Figure& figure, const Flank& side)
{
    const Affine arm = characterFromArm(side);
    const auto stop = [&](std::string_view bone, double x) { return NamedPoint{side(bone), arm * Vec3(x, 0, 0)}; };
    return figure.ramp(arm.linear().col(0),
                       {stop("Shoulder", -0.06), stop("UpperArm", 0.05), stop("UpperArmTwist", 0.19),
                        stop("UpperArmTwist", 0.255), stop("Forearm", 0.325), stop("ForearmTwist", 0.45),
                        stop("ForearmTwist", 0.5), stop("Hand", 0.57)});
}

Ramp legRamp(const Figure& figure, const Flank& side)
{
    return figure.ramp(-Vec3::UnitY(), {{"Hips", height(1)},
                                        {side("UpperLeg"), height(0.83)},
                                        {side("UpperLegTwist"), height(0.67)},
                                        {side("UpperLegTwist"), height(0.56)},
                                        {side("LowerLeg"), height(0.46)},
                                        {side("LowerLeg"), height(0.13)},
                                        {side("Foot"), height(0.04)}});
}

Part bareArm(const Figure& figure, const Flank& side)
{
    const Ramp ramp = armRamp(figure, side);
    const Ramp hand =
        figure.ramp(ramp.axis, {{side("ForearmTwist"), ramp.stops[6].point}, {side("Hand"), ramp.stops[7].point}});
    Part part{.blobs = {{{0.12, 0, -0.004}, {0.16, 0, -0.006}, 0.041, 0.044, ramp},
                        {{0.16, 0, -0.006}, {0.29, 0, -0.02}, 0.044, 0.036, ramp, 0.001},
                        {{0.29, 0, -0.02}, {0.35, 0, -0.008}, 0.036, 0.04, ramp, 0.002, {1, 0.92, 1}},
                        {{0.35, 0, -0.008}, {0.54, 0, 0.02}, 0.04, 0.026, ramp, 0.001, {1, 0.88, 1}},
                        {{0.575, -0.001, 0.021}, {0.612, -0.001, 0.022}, 0.032, 0.04, hand, 0.018, {0.8, 0.38, 1}}},
              .cell = {0.0075, 0.0055, 0.005},
              .weightBlur = 0.003,
              .modelFromPart = characterFromArm(side)};
    for (std::size_t finger = 0; finger < fingerNames.size(); ++finger) {
        const std::array<Vec3, 4> points = fingerPoints(finger);
        const Vec3 along = (points[3] - points[0]).normalized();
        std::vector<NamedPoint> stops;
        std::string before = side("Hand");
        for (std::size_t joint = 0; joint < 3; ++joint) {
            stops.push_back({before, part.modelFromPart * (points.at(joint) - along * 0.008)});
            before = fmt::format("{}{}", side(fingerNames.at(finger)), joint + 1);
            stops.push_back({before, part.modelFromPart * (points.at(joint) + along * 0.008)});
        }
        const Ramp digit = figure.ramp(part.modelFromPart.linear() * along, stops);
        const auto radii =
            finger == 0 ? std::array{0.018, 0.012, 0.0105, 0.009} : std::array{0.0098, 0.009, 0.008, 0.007};
        for (std::size_t joint = 0; joint < 3; ++joint)
            part.blobs.push_back({points.at(joint), points.at(joint + 1), radii.at(joint), radii.at(joint + 1), digit,
                                  joint == 0 ? 0.005 : 0.001});
    }
    return part;
}

Part shirt(const Figure& figure)
{
    const Ramp trunk = trunkRamp(figure);
    Part part{.blobs = {{{0, 1.03, 0.002}, {0, 1.14, 0.006}, 0.143, 0.14, trunk, 0.02, {1, 0.8, 0.7}},
                        {{0, 1.14, 0.006}, {0, 1.345, 0.002}, 0.139, 0.162, trunk, 0.002, {1, 0.85, 0.71}}},
              .hems = {{height(1), -Vec3::UnitY()}}};
    for (const Flank& side : flanks) {
        const Affine arm = characterFromArm(side);
        const Ramp collar =
            figure.ramp(side(1, 0, 0), {{"UpperChest", side(0.03, 0, 0)}, {side("Shoulder"), side(0.14, 0, 0)}});
        part.blobs.push_back({side(0.02, 1.468, -0.018), side(0.16, 1.428, -0.02), 0.066, 0.05, collar, 0.028});
        part.blobs.push_back(
            {arm * Vec3(0.015, -0.006, 0), arm * Vec3(0.17, 0, -0.007), 0.054, 0.052, armRamp(figure, side), 0.01});
        part.blobs.back().openEnd = true;
    }
    return part;
}

Part trousers(const Figure& figure)
{
    Part part{.blobs = {{{0, 1.03, 0}, {0, 0.96, -0.004}, 0.15, 0.157, figure.rigid("Hips"), 0.02, {1, 0.72, 0.7}}},
              .hems = {{height(1.035), Vec3::UnitY()}, {height(0.095), -Vec3::UnitY()}},
              .cell = {0.012, 0.016, 0.012}};
    for (const Flank& side : flanks) {
        const Ramp leg = legRamp(figure, side);
        part.blobs.push_back(
            {side(0.083, 0.895, -0.004), side(0.1, 0.52, 0.016), 0.084, 0.057, leg, 0.018, {1, 1, 1.12}});
        part.blobs.push_back(
            {side(0.1, 0.52, 0.016), side(0.104, 0.37, -0.006), 0.056, 0.059, leg, 0.004, {1, 1, 1.08}});
        part.blobs.push_back(
            {side(0.104, 0.37, -0.006), side(0.11, 0.1, -0.017), 0.059, 0.044, leg, 0.003, {1, 1, 1.08}});
    }
    return part;
}

Part belt(const Figure& figure)
{
    return {.blobs = {{height(1.06), height(1), 0.154, 0.157, figure.rigid("Hips"), 0.02, {1, 0.7, 0.715}}},
            .hems = {{height(1.048), Vec3::UnitY()}, {height(1.014), -Vec3::UnitY()}},
            .cell = {0.012, 0.008, 0.012}};
}

Part shoe(const Figure& figure, const Flank& side, bool sole)
{
    const Ramp foot = figure.ramp(Vec3::UnitZ(), {{side("Foot"), {0, 0, 0.085}}, {side("Toes"), {0, 0, 0.14}}});
    const double welt = sole ? 0.004 : 0;
    Part part{.blobs = {{side(0.11, 0.025, -0.035), side(0.115, 0.02, 0.11), 0.04 + welt, 0.047 + welt, foot},
                        {side(0.115, 0.02, 0.11), side(0.11, 0.016, 0.16), 0.044 + welt, 0.036 + welt, foot, 0.005}},
              .hems = {{height(sole ? 0 : 0.012), -Vec3::UnitY()}},
              .cell = {0.009, 0.007, 0.01}};
    if (sole) {
        part.hems.push_back({height(0.024), Vec3::UnitY()});
    } else {
        part.blobs.push_back({side(0.11, 0.075, -0.015), side(0.113, 0.035, 0.08), 0.038, 0.034, foot});
        part.blobs.push_back(
            {side(0.11, 0.05, -0.025), side(0.11, 0.12, -0.018), 0.036, 0.031, legRamp(figure, side), 0.01});
    }
    return part;
}

/// Lifts the corners of the mouth, and the cheeks with them.
void addSmile(Geometry& geometry)
{
    BlendShape smile{.name = "Smile"};
    for (std::uint32_t vertex = 0; vertex < geometry.positions.size(); ++vertex) {
        const Vec3 point = geometry.positions[vertex].cast<double>();
        Vec3 offset = Vec3::Zero();
        for (const Flank& side : flanks)
            offset += side(0.006, 0.011, -0.003) * ease(1 - (point - side(0.028, 1.615, 0.08)).norm() / 0.036);
        if (offset.isZero(0))
            continue;
        smile.vertices.push_back(vertex);
        smile.positionOffsets.emplace_back(offset.cast<float>());
    }
    geometry.blendShapes.push_back(std::move(smile));
}

void addHead(Figure& figure)
{
    const Ramp head = figure.rigid("Head");
    const Ramp neck =
        figure.ramp(Vec3::UnitY(), {{"UpperChest", height(1.47)}, {"Neck", height(1.54)}, {"Head", height(1.62)}});
    Part skin{.blobs = {{{0, 1.695, -0.008}, {0, 1.695, 0.014}, 0.08, 0.08, head, 0.02, {0.92, 1.05, 1}},
                        {{0, 1.655, 0.02}, {0, 1.611, 0.04}, 0.066, 0.047, head, 0.014, {1.03, 0.98, 1}},
                        {{0, 1.49, -0.014}, {0, 1.62, -0.008}, 0.058, 0.05, neck, 0.012},
                        {{0, 1.678, 0.088}, {0, 1.644, 0.098}, 0.005, 0.0105, head, 0.009, {1.15, 0.9, 1}}},
              .cell = Vec3::Constant(0.0055),
              .weightBlur = 0.006};
    Part hair{.blobs = {{{0, 1.705, -0.014}, {0, 1.712, 0.012}, 0.086, 0.082, head, 0.02, {0.93, 1, 1}},
                        {{0, 1.68, -0.03}, {0, 1.65, -0.025}, 0.068, 0.055, head},
                        {{-0.025, 1.762, 0.055}, {0.03, 1.757, 0.052}, 0.032, 0.027, head}},
              .hems = {{{0, 1.69, 0.022}, {0, -0.8, 0.6}}},
              .cell = Vec3::Constant(0.007)};
    const Vec3 fine = Vec3::Constant(0.002);
    std::vector<Part> whites;
    std::vector<Part> dark;
    Part lips{.cell = fine};
    for (const Flank& side : flanks) {
        skin.blobs.push_back({side(0.075, 1.675, 0), side(0.07, 1.654, 0.005), 0.015, 0.01, head, 0.004, {0.5, 1, 1}});
        const Vec3 eye = side(0.03, 1.679, 0.0785);
        whites.push_back({.blobs = {{eye, eye, 0.0135, 0.0135, head, 0.001, {1, 0.62, 0.8}}}, .cell = fine});
        const Vec3 iris = side(0.031, 1.679, 0.0862);
        dark.push_back({.blobs = {{iris, iris, 0.007, 0.007, head, 0.001, {1, 1, 0.6}}}, .cell = fine});
        dark.push_back({.blobs = {{side(0.016, 1.699, 0.0915), side(0.035, 1.702, 0.0845), 0.0033, 0.0036, head, 0.001},
                                  {side(0.035, 1.702, 0.0845), side(0.05, 1.698, 0.0735), 0.0036, 0.002, head, 0.001}},
                        .cell = fine});
        lips.blobs.push_back({{0, 1.613, 0.0865}, side(0.012, 1.614, 0.085), 0.0045, 0.0042, head, 0.001});
        lips.blobs.push_back({side(0.012, 1.614, 0.085), side(0.024, 1.6165, 0.081), 0.0042, 0.002, head, 0.001});
    }
    figure.addMesh("Face", "Skin", skinColour, {skin}, addSmile);
    figure.addMesh("Face", "Lips", 0xA8625A, {lips}, addSmile);
    figure.addMesh("Eyes", "EyeWhite", 0xF2EFEA, whites);
    dark.push_back(hair);
    figure.addMesh("Hair", "Hair", hairColour, dark);
}

} // namespace

Affine characterFromArm(const Flank& flank)
{
    return Eigen::Scaling(flank(1, 1, 1)) * Eigen::Translation3d(0.18, 1.43, -0.02) *
           rotationAbout(Vec3::UnitZ(), toRadians(-armDroopDegrees));
}

std::array<Vec3, 4> fingerPoints(std::size_t finger)
{
    if (finger == 0)
        return {{{0.57, -0.007, 0.04}, {0.596, -0.016, 0.07}, {0.622, -0.022, 0.087}, {0.645, -0.027, 0.096}}};
    const std::size_t row = finger - 1;
    const double across = 1.5 - static_cast<double>(row);
    const double length = std::array{0.078, 0.086, 0.08, 0.064}.at(row);
    std::array<Vec3, 4> points{Vec3(0.56 + length, 0, 0.022 + 0.0205 * across)};
    for (std::size_t joint = 0; joint < 3; ++joint) {
        const Vec3 direction(1, -0.1 - 0.17 * static_cast<double>(joint), 0.1 * across);
        points.at(joint + 1) =
            points.at(joint) + direction.normalized() * length * std::array{0.48, 0.3, 0.22}.at(joint);
    }
    return points;
}

void addHumanBody(Figure& figure)
{
    const auto& [left, right] = flanks;
    figure.addMesh("Shirt", "Shirt", 0x3C8F9C, {shirt(figure)});
    figure.addMesh("Trousers", "Trousers", 0x46536E, {trousers(figure)});
    figure.addMesh("Belt", "Leather", 0x6B452B, {belt(figure)});
    figure.addMesh("Shoes", "Leather", 0x6B452B, {shoe(figure, left, false), shoe(figure, right, false)});
    figure.addMesh("Shoes", "Sole", 0xE4DED2, {shoe(figure, left, true), shoe(figure, right, true)});
    figure.addMesh("Arms", "Skin", skinColour, {bareArm(figure, left), bareArm(figure, right)});
    addHead(figure);
}

} // namespace rigwright::samples

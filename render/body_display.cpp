#include "render/body_display.hpp"

#include "core/body/body_tree.hpp"
#include "core/body/default_physics.hpp"
#include "render/bone_display.hpp"
#include "render/guides.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

constexpr int shapeSides = 14;
constexpr int capSteps = 4;

struct Point {
    Vec3 position;
    Vec3 normal;
};

QColor withAlpha(QColor colour, int alpha)
{
    colour.setAlpha(alpha);
    return colour;
}

/// The corners of the face of the cube from -1 to 1 that lies this way along an axis.
std::array<Vec3, 4> cubeFace(int axis, int way)
{
    const Vec3 out = Vec3::Unit(axis) * way;
    const Vec3 u = Vec3::Unit((axis + 1) % 3) * way;
    const Vec3 v = Vec3::Unit((axis + 2) % 3);
    return {out - u - v, out + u - v, out + u + v, out - u + v};
}

/// From bottom to top in the XZ plane, to be spun about Z.
std::vector<Point> profileOf(const PlacedShape& shape)
{
    const double radius = shape.halfExtents.x();
    const double half = shape.halfExtents.z();
    const Vec3 up = Vec3::UnitZ();
    if (shape.type == ShapeType::Cylinder)
        return {{-up * half, -up},
                {{radius, 0, -half}, -up},
                {{radius, 0, -half}, Vec3::UnitX()},
                {{radius, 0, half}, Vec3::UnitX()},
                {{radius, 0, half}, up},
                {up * half, up}};
    std::vector<Point> profile;
    for (int step = 0; step <= 2 * capSteps + 1; ++step) {
        const bool top = step > capSteps;
        const double angle = std::numbers::pi / 2 * (top ? step - 1 : step) / capSteps;
        const Vec3 normal(std::sin(angle), 0, -std::cos(angle));
        profile.push_back({normal * radius + up * (top ? half - radius : radius - half), normal});
    }
    return profile;
}

QColor bodyColour(const BonePhysics& physics, const BoneUse& use)
{
    return physics.tagRgb == BonePhysics().tagRgb ? colourOf(use) : QColor(physics.tagRgb);
}

void drawFan(Overlay& overlay, const Affine& frame, int axis, const JointLimits& limits)
{
    const double lower = limits.isFree(axis) ? -180 : limits.lowerDegrees[axis];
    const double upper = limits.isFree(axis) ? 180 : limits.upperDegrees[axis];
    if (upper - lower < 0.5)
        return;
    const Vec3 spoke = axis == 2 ? Vec3(0.6 * Vec3::UnitY()) : Vec3::UnitZ();
    const int steps = 2 + static_cast<int>((upper - lower) / 10);
    std::vector<Vec3> corners{frame.translation()};
    for (int step = 0; step <= steps; ++step) {
        const double degrees = std::lerp(lower, upper, static_cast<double>(step) / steps);
        corners.emplace_back(frame * (rotationAbout(Vec3::Unit(axis), toRadians(degrees)) * spoke));
    }
    overlay.addPolygon(corners, withAlpha(axisColour(axis), 70));
    for (std::size_t i = 0; i < corners.size(); ++i)
        overlay.addLine(corners[i], corners[(i + 1) % corners.size()], axisColour(axis), 1.2F);
}

} // namespace

void drawShape(Overlay& overlay, const PlacedShape& shape, const QColor& colour)
{
    const auto addQuad = [&](std::array<Point, 4> quad) {
        for (Point& point : quad)
            point = {shape.centre + shape.rotation * point.position, shape.rotation * point.normal};
        for (const std::size_t i : {1U, 2U})
            overlay.addTriangle({quad[0].position, quad[i].position, quad[i + 1].position},
                                {quad[0].normal, quad[i].normal, quad[i + 1].normal}, colour);
    };
    if (shape.type == ShapeType::Box) {
        for (int face = 0; face < 6; ++face) {
            const int way = face < 3 ? 1 : -1;
            std::array<Point, 4> quad;
            std::ranges::transform(cubeFace(face % 3, way), quad.begin(), [&](const Vec3& corner) {
                return Point{corner.cwiseProduct(shape.halfExtents), Vec3::Unit(face % 3) * way};
            });
            addQuad(quad);
        }
        return;
    }
    const auto spun = [](const Point& point, int side) {
        const Quat turn = rotationAbout(Vec3::UnitZ(), 2 * std::numbers::pi * side / shapeSides);
        return Point{turn * point.position, turn * point.normal};
    };
    const std::vector<Point> profile = profileOf(shape);
    for (std::size_t i = 1; i < profile.size(); ++i)
        for (int side = 0; side < shapeSides; ++side)
            addQuad({spun(profile[i - 1], side), spun(profile[i - 1], side + 1), spun(profile[i], side + 1),
                     spun(profile[i], side)});
}

void drawShapes(Scene& scene, const BodyFit& fit, BodyLayer layer, std::span<const BoneIndex> selected)
{
    const Character& character = scene.character;
    const PerBone<BoneUse> uses = boneUses(character.skeleton, character.mapping);
    for (const auto& [bone, shape] : posedShapes(character, fit, layer, scene.pose)) {
        drawShape(scene.inScene, shape,
                  layer == BodyLayer::Display ? QColor(displayRgb(character.body, fit.display(character, bone)))
                                              : bodyColour(fit.physics(character, bone), uses[bone]));
        if (std::ranges::count(selected, bone) == 0)
            continue;
        // An outline, so that the colour being edited still shows.
        for (int face = 0; face < 6; ++face) {
            std::array<Vec3, 4> corners = cubeFace(face % 3, face < 3 ? 1 : -1);
            for (Vec3& corner : corners)
                corner = shape.centre + shape.rotation * corner.cwiseProduct(shape.halfExtents);
            for (std::size_t i = 0; i < 4; ++i)
                scene.onTop.addLine(corners[i], corners[(i + 1) % 4], selectionColour(), 1);
        }
    }
}

void drawJointLimits(Scene& scene, const BodyFit& fit, std::span<const BoneIndex> bones)
{
    const Character& character = scene.character;
    const PerBone<BonePhysics> physics = physicsOf(character, fit.defaultPhysics());
    const BodyTree tree = bodyTree(character, physics);
    const ModelPose rest = restInCharacter(character);
    for (const BoneIndex bone : bones) {
        const auto parent = tree.parents[bone];
        if (!parent)
            continue;
        const JointFrame& joint = fit.frames()[bone];
        const Quat parentTurn = decompose(scene.pose[*parent]).rotation * decompose(rest[*parent]).rotation.conjugate();
        const double radius =
            std::clamp(0.6 * joint.length * character.space.metresPerUnit, 0.03 * scene.size, 0.08 * scene.size);
        const Affine frame =
            toAffine({scene.pose[bone].translation(), parentTurn * decompose(rest[bone]).rotation * joint.boneFromJoint,
                      Vec3::Constant(radius)});
        for (int axis = 0; axis < 3; ++axis)
            drawFan(scene.onTop, frame, axis, simulatedLimits(limitsOf(physics[bone])));
    }
}

void drawBoxEdges(Overlay& overlay, const Bounds& box, const QColor& colour)
{
    const auto corner = [&](unsigned bits) { return box.corner(static_cast<Bounds::CornerType>(bits)); };
    for (unsigned bits = 0; bits < 8; ++bits)
        for (const unsigned axis : {1U, 2U, 4U})
            if ((bits & axis) == 0)
                overlay.addLine(corner(bits), corner(bits | axis), colour, 2);
}

void drawVoxels(Overlay& overlay, const Voxels& voxels, const Vec3& origin, const QColor& colour)
{
    for (std::size_t index = 0; index < voxels.filled.size(); ++index) {
        const Eigen::Array3i cell = voxels.cellAt(index);
        const Vec3 centre = origin + voxels.corner + (cell.cast<double>() + 0.5).matrix() * voxels.edge;
        for (int face = 0; face < 6 && voxels.filled[index]; ++face) {
            const int way = face < 3 ? 1 : -1;
            if (voxels.isFilled(cell + Eigen::Vector3i::Unit(face % 3).array() * way))
                continue;
            std::array<Vec3, 4> corners = cubeFace(face % 3, way);
            for (Vec3& corner : corners)
                corner = centre + corner * voxels.edge / 2;
            overlay.addPolygon(corners, withAlpha(colour, 22));
            for (std::size_t i = 0; i < 4; ++i)
                overlay.addLine(corners[i], corners[(i + 1) % 4], withAlpha(colour, 70), 1);
        }
    }
}

} // namespace rigwright

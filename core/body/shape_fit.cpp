#include "core/body/shape_fit.hpp"

#include "core/character/shapes.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

constexpr double radiusPerLength = 0.15;
constexpr double leastLengthPerSize = 0.02; ///< So that no body is without volume.
constexpr double leastHalfPerSize = 0.005;
constexpr std::size_t leastSamples = 12;
constexpr double strayShare = 0.04;
/// A rectangle with these shares of an ellipse's axes has its area: the square root of pi / 4.
constexpr double boxPerEllipse = 0.886;
/// A limb tapers, and its bounds are those of its thick end.
constexpr double meanPerThickest = 0.92;

Bounds around(const Vec3& centre, const Vec3& half)
{
    return {centre - half, centre + half};
}

BoneShape fitToLength(const JointFrame& frame, BodyPart part, const Proportions& proportions)
{
    const Bounds slim = alongBone(frame, proportions.size);
    const double halfLength = slim.sizes().z() / 2;
    const double width = proportions.trunkHalfWidth;
    if (part == BodyPart::Trunk || part == BodyPart::Slice)
        return frame.boxShape(around(slim.center(), {width, 0.75 * width, halfLength}));
    Vec3 half = slim.sizes() / 2;
    if (part != BodyPart::Link)
        half.x() = half.y() = std::max(half.x(), (part == BodyPart::Head ? 0.6 : 0.22) * width);
    half.z() = std::max(halfLength, part == BodyPart::Head ? 1.25 * half.x() : half.x());
    const Vec3 centre(0, 0, part == BodyPart::Head ? 0.85 * half.z() : frame.length / 2);
    return withType(frame.boxShape(around(centre, half)), ShapeType::Capsule);
}

Bounds withoutStrays(const JointFrame& frame, std::span<const Vec3> skinInSource, double share = strayShare)
{
    const auto strays = static_cast<std::ptrdiff_t>(share * static_cast<double>(skinInSource.size()));
    std::vector<double> values(skinInSource.size());
    Bounds box;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 along = frame.sourceFromJoint * Vec3::Unit(axis);
        std::ranges::transform(skinInSource, values.begin(),
                               [&](const Vec3& at) { return along.dot(at - frame.originInSource); });
        std::ranges::nth_element(values, values.begin() + strays);
        box.min()[axis] = values.begin()[strays];
        std::ranges::nth_element(values, values.end() - 1 - strays);
        box.max()[axis] = values.end()[-1 - strays];
    }
    return box;
}

JointFrame turnedBy(JointFrame frame, const Quat& turnInJoint)
{
    frame.sourceFromJoint = (frame.sourceFromJoint * turnInJoint).normalized();
    frame.boneFromJoint = (frame.boneFromJoint * turnInJoint).normalized();
    return frame;
}

/// The least turn that lays one of its axes along `direction`, and which axis that is.
std::pair<JointFrame, int> squaredTo(const JointFrame& frame, const Vec3& direction)
{
    const Vec3 own = frame.sourceFromJoint.conjugate() * direction;
    int axis = 0;
    own.cwiseAbs().maxCoeff(&axis);
    return {turnedBy(frame, rotationBetween(Vec3::Unit(axis) * std::copysign(1.0, own[axis]), own)), axis};
}

/// Turned about one of its axes, if that makes the box round the skin smaller than `mostShare` of what it is.
JointFrame tightest(const JointFrame& frame, int axis, std::span<const Vec3> skinInSource, double mostShare)
{
    JointFrame best = frame;
    double least = mostShare * withoutStrays(frame, skinInSource).volume();
    for (int degrees = -40; degrees <= 45; degrees += 5) {
        const JointFrame tried = turnedBy(frame, rotationAbout(Vec3::Unit(axis), toRadians(degrees)));
        if (const double volume = withoutStrays(tried, skinInSource).volume(); volume < least * (1 - 1e-6)) {
            least = volume;
            best = tried;
        }
    }
    return best;
}

/// A head's bone may point anywhere, so the body's axes serve. A long muzzle that slants takes the box with it.
JointFrame upright(const JointFrame& frame, std::span<const Vec3> skinInSource, const SourceSpace& space)
{
    const JointFrame level = squaredTo(frame, space.up).first;
    const auto [square, across] = squaredTo(level, space.up.cross(space.front));
    return tightest(square, across, skinInSource, 0.8);
}

double heightOf(const Vec3& pointInSource, const SourceSpace& space)
{
    return pointInSource.dot(space.up) - space.groundHeight;
}

/// Flat, from the heel to the toe and down to the sole.
BoneShape fitSole(const JointFrame& frame, std::span<const Vec3> skinInSource, const Proportions& proportions)
{
    const auto [level, vertical] = squaredTo(frame, proportions.space.up);
    const JointFrame flat = tightest(level, vertical, skinInSource, 1);
    Bounds box = withoutStrays(flat, skinInSource, 0.005).extend(Vec3::Zero());
    const Vec3 up = flat.sourceFromJoint.conjugate() * proportions.space.up;
    // The ankle's skin belongs with the shin's shape.
    const Bounds core = withoutStrays(flat, skinInSource, 0.1).extend(Vec3::Zero());
    if (up[vertical] > 0)
        box.max()[vertical] = core.max()[vertical];
    else
        box.min()[vertical] = core.min()[vertical];
    return flat.boxShape(around(box.center(), (box.sizes() / 2).cwiseMax(leastHalfPerSize * proportions.size)));
}

bool standsOnGround(std::span<const Vec3> skinInSource, const Proportions& proportions)
{
    return std::ranges::any_of(
        skinInSource, [&](const Vec3& at) { return heightOf(at, proportions.space) < 0.02 * proportions.size; });
}

BoneShape fitToSkin(JointFrame frame, BodyPart part, std::span<const Vec3> skinInSource, const Proportions& proportions)
{
    if (part == BodyPart::Head || part == BodyPart::Trunk)
        frame = upright(frame, skinInSource, proportions.space);
    else if (part != BodyPart::Slice)
        frame = tightest(frame, 2, skinInSource, 0.9);
    if (part == BodyPart::End || part == BodyPart::Foot)
        frame = tightest(tightest(frame, 0, skinInSource, 0.9), 1, skinInSource, 0.9);

    const Vec3 least = Vec3::Constant(leastHalfPerSize * proportions.size);
    const Bounds skin = withoutStrays(frame, skinInSource);
    const Vec3 half = (skin.sizes() / 2).cwiseMax(least);
    const double radius = meanPerThickest * std::sqrt(half.x() * half.y());
    const bool round = half.head<2>().maxCoeff() < 2 * half.head<2>().minCoeff();
    if (part == BodyPart::Link && round && radius < 0.5 * frame.length) {
        Vec3 centre = skin.center().cwiseMax(-radius / 2).cwiseMin(radius / 2);
        centre.z() = frame.length / 2;
        return withType(frame.boxShape(around(centre, {radius, radius, frame.length / 2 + radius / 3})),
                        ShapeType::Capsule);
    }
    // It holds its joints, or they could sink through the floor.
    Bounds box = around(skin.center(), half.cwiseProduct(Vec3(boxPerEllipse, boxPerEllipse, 1)));
    box.extend(Vec3::Zero());
    if (part == BodyPart::Link)
        box.extend(Vec3(0, 0, frame.length));
    if (part == BodyPart::Slice) { // Its skin reaches into its neighbours'.
        box.min().z() = 0;
        box.max().z() = std::max(frame.length, least.z());
    }
    return frame.boxShape(box);
}

/// How far the points lie from the surface of the box, or of the capsule that fills it. None counts for over `most`.
double misfitOf(const Bounds& box, ShapeType type, std::span<const Vec3> points, double most)
{
    constexpr double insidePerOutside =
        1.15; // A shape that pokes out of the skin shows more than one that falls short.
    const Vec3 half = box.sizes() / 2;
    const double radius = std::sqrt(half.x() * half.y());
    double sum = 0;
    for (const Vec3& point : points) {
        const Vec3 at = (point - box.center()).cwiseAbs();
        const double out = type == ShapeType::Box
                               ? (at - half).cwiseMax(0).norm() + std::min((at - half).maxCoeff(), 0.0)
                               : std::hypot(at.head<2>().norm(), std::max(at.z() - half.z() + radius, 0.0)) - radius;
        sum += std::min(std::abs(out), most) * (out < 0 ? insidePerOutside : 1);
    }
    return sum;
}

/// Moves its faces to where the skin lies nearest to them. One that runs between two joints keeps its length.
BoneShape hugging(const BoneShape& shape, const JointFrame& frame, BodyPart part, std::span<const Vec3> skinInSource,
                  double size)
{
    const Quat shapeFromBone = shape.boneFromShape.conjugate();
    std::vector<Vec3> skin;
    for (std::size_t i = 0; i < skinInSource.size(); i += 1 + skinInSource.size() / 300)
        skin.emplace_back(shapeFromBone * (frame.boneFromJoint * frame.toJoint(skinInSource[i])));
    const auto misfit = [&](const Bounds& box) { return misfitOf(box, shape.type, skin, 0.04 * size); };
    const Bounds start = around(shapeFromBone * shape.centreInBone, shape.halfExtents);
    const double jointOutside = start.exteriorDistance(Vec3::Zero()) + 1e-9 * size;
    const int axes = part == BodyPart::Link || part == BodyPart::Slice ? 2 : 3;
    Bounds best = start;
    double least = misfit(best);
    for (const double step : {0.1, 0.1, 0.05, 0.05, 0.025}) {
        for (int move = 0; move < 4 * axes; ++move) {
            Bounds tried = best;
            const int axis = move / 4;
            (move % 2 == 0 ? tried.min() : tried.max())[axis] += (move % 4 < 2 ? step : -step) * start.sizes()[axis];
            if (const double miss = misfit(tried);
                miss < 0.995 * least && tried.exteriorDistance(Vec3::Zero()) <= jointOutside)
                std::tie(best, least) = std::pair(tried, miss);
        }
    }
    return withType({ShapeType::Box, best.sizes() / 2, shape.boneFromShape * best.center(), shape.boneFromShape},
                    shape.type);
}

/// Cuts off up to half of it from below, and lifts it by the rest.
BoneShape aboveGround(BoneShape shape, const JointFrame& frame, const Proportions& proportions)
{
    const SourceSpace& space = proportions.space;
    const Vec3 up = frame.boneFromJoint * (frame.sourceFromJoint.conjugate() * space.up);
    const double joint = heightOf(frame.originInSource, space);
    const auto depth = [&] {
        const PlacedShape placed = place(shape, Affine::Identity(), 1);
        return std::max(reachAlong(placed, up) - placed.centre.dot(up) - joint, 0.0);
    };
    if (depth() == 0 || joint < -0.02 * proportions.size) // A joint that is itself buried takes its shape along.
        return shape;
    const Vec3 own = shape.boneFromShape.conjugate() * up;
    int axis = 0;
    const double slope = own.cwiseAbs().maxCoeff(&axis);
    const double cut = std::min(depth() / slope, shape.halfExtents[axis]) / 2;
    shape.halfExtents[shape.type != ShapeType::Box && axis == 1 ? 0 : axis] -= cut;
    shape.halfExtents = outerHalfExtents(shape);
    shape.centreInBone += shape.boneFromShape * Vec3::Unit(axis) * std::copysign(cut, own[axis]);
    shape.centreInBone += up * depth();
    return shape;
}

} // namespace

Bounds alongBone(const JointFrame& frame, double size)
{
    const double length = std::max(frame.length, leastLengthPerSize * size);
    return around({0, 0, frame.length / 2}, Vec3(radiusPerLength, radiusPerLength, 0.5) * length);
}

BoneShape fitBody(const JointFrame& frame, BodyPart part, std::span<const Vec3> skinInSource,
                  const Proportions& proportions)
{
    BoneShape shape;
    if (skinInSource.size() < leastSamples)
        shape = fitToLength(frame, part, proportions);
    else if (part == BodyPart::Foot && standsOnGround(skinInSource, proportions))
        shape = fitSole(frame, skinInSource, proportions);
    else
        shape = hugging(fitToSkin(frame, part, skinInSource, proportions), frame, part, skinInSource, proportions.size);
    return aboveGround(shape, frame, proportions);
}

} // namespace rigwright

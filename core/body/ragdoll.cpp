#include "core/body/ragdoll.hpp"

#include "core/body/body_tree.hpp"
#include "core/body/bullet_world.hpp"
#include "core/body/physics_edits.hpp"
#include "core/math/euler.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

constexpr double earthGravity = 9.81;
// A size outside these metres is most likely a wrong unit, so the character falls as one of the nearest size would.
constexpr double leastSize = 0.1;
constexpr double mostSize = 6;
/// For a character two metres across or more. Short steps hold joints together better than more iterations would.
constexpr double stepsPerSecond = 360;
/// The share of the weight below a joint that its friction can hold out level.
constexpr double jointFriction = 0.04;
constexpr double gripPerWeight = 4;
// It sleeps once no body has strayed by this share of its size for this long.
constexpr double restingDrift = 0.004;
constexpr double restingSeconds = 0.5;

struct Body {
    btRigidBody* live = nullptr;
    double kilograms = 0;
    Vec3 corner = Vec3::Zero(); ///< Of its shape, to tell how far it has moved.
    Affine bodyFromStart = Affine::Identity();
    Affine lastMoved = Affine::Identity(); ///< Where it was when the ragdoll last moved.
    const btGeneric6DofSpring2Constraint* joint = nullptr;
    JointLimits limits;
};

/// Gives a body to the bones that ride on none. What leads to a body goes with the root's, and the rest, such as a prop
/// or an IK control, with the nearest.
BoneMap carryAll(const Skeleton& skeleton, const BodyTree& tree, const ModelPose& pose)
{
    BoneMap carriers = tree.carriers;
    PerBone<bool> leads(skeleton.size());
    for (const BoneIndex bone : skeleton.indices() | std::views::reverse)
        if (const auto parent = skeleton[bone].parent; parent && (leads[bone] || carriers[bone]))
            leads[*parent] = true;
    for (const BoneIndex bone : skeleton.indices()) {
        if (carriers[bone])
            continue;
        const auto parent = skeleton[bone].parent;
        const auto distance = [&](BoneIndex body) {
            return (pose[body].translation() - pose[bone].translation()).norm();
        };
        if (leads[bone])
            carriers[bone] = tree.root;
        else
            carriers[bone] =
                parent && !leads[*parent] ? *carriers[*parent] : std::ranges::min(tree.bodies, {}, distance);
    }
    return carriers;
}

} // namespace

struct Ragdoll::State {
    State(const Character& character, const PerBone<BonePhysics>& physics, BodyTree bodyTree, ModelPose startPose)
        : tree(std::move(bodyTree)),
          start(std::move(startPose)),
          carriers(carryAll(character.skeleton, tree, start)),
          size(sizeInSource(character) * character.space.metresPerUnit),
          kilograms(std::max(totalMass(character, physics), 1e-30)),
          gravity(earthGravity * size / std::clamp(size, leastSize, mostSize)),
          stepSeconds(std::sqrt(std::clamp(size, leastSize, 2.0) / 2) / stepsPerSecond),
          world(size, kilograms),
          bodies(start.size())
    {
        const ModelPose rest = restInCharacter(character);
        const double unit = character.space.metresPerUnit;
        for (const BoneIndex bone : tree.bodies) {
            const PlacedShape shape = place(physics[bone].shape, rest[bone], unit);
            Body& body = bodies[bone];
            body.kilograms = massOf(character, physics[bone]);
            body.corner = shape.halfExtents;
            body.limits = simulatedLimits(limitsOf(physics[bone]));
            body.live = &world.addBody(shape, physics[bone], body.kilograms);
        }
        world.exemptOverlaps();
        for (const BoneIndex bone : tree.bodies) {
            Body& body = bodies[bone];
            world.moveBody(*body.live, place(physics[bone].shape, start[bone], unit));
            body.bodyFromStart = placeOf(bone).inverse();
        }
        world.exemptOverlaps();
        addJoints(jointFrames(character), rest);
        world.setGravity(gravity);
        wake();
    }

    Affine placeOf(BoneIndex body) const { return world.toCharacter(bodies[body].live->getWorldTransform()); }

    void addJoints(const PerBone<JointFrame>& frames, const ModelPose& rest)
    {
        PerBone<double> leverage(start.size());
        for (const BoneIndex body : tree.bodies)
            for (BoneIndex joint = body; tree.parents[joint]; joint = *tree.parents[joint])
                leverage[joint] +=
                    bodies[body].kilograms * (placeOf(body).translation() - start[joint].translation()).norm();
        const auto turnOf = [&](BoneIndex bone) {
            return decompose(start[bone]).rotation * decompose(rest[bone]).rotation.conjugate();
        };
        for (const BoneIndex bone : tree.bodies) {
            const auto parent = tree.parents[bone];
            if (!parent)
                continue;
            const Quat axesAtRest = decompose(rest[bone]).rotation * frames[bone].boneFromJoint;
            bodies[bone].joint = &world.addJoint(*bodies[bone].live, *bodies[*parent].live,
                                                 {.pivot = start[bone].translation(),
                                                  .axesOnChild = turnOf(bone) * axesAtRest,
                                                  .axesOnParent = turnOf(*parent) * axesAtRest,
                                                  .limits = bodies[bone].limits,
                                                  .frictionNewtonMetres = jointFriction * gravity * leverage[bone]});
        }
    }

    void wake()
    {
        lastMovedAt = now;
        for (const BoneIndex bone : tree.bodies)
            bodies[bone].lastMoved = placeOf(bone);
    }

    bool asleep() const { return now - lastMovedAt >= restingSeconds; }

    void step()
    {
        const auto hasMoved = [&](BoneIndex bone) {
            const Body& body = bodies[bone];
            const Affine placed = placeOf(bone);
            const double drift = (placed.translation() - body.lastMoved.translation()).norm() +
                                 ((placed.linear() - body.lastMoved.linear()) * body.corner.asDiagonal()).norm();
            return drift > restingDrift * size;
        };
        if (!asleep()) {
            world.step(stepSeconds);
            if (world.isHeld() || std::ranges::any_of(tree.bodies, hasMoved))
                wake();
        }
        now += stepSeconds;
    }

    BodyTree tree;
    ModelPose start;
    BoneMap carriers;
    double size;
    double kilograms;
    double gravity;
    double stepSeconds;
    BulletWorld world;
    PerBone<Body> bodies;
    double now = 0;
    double due = 0; ///< The time that has been asked for.
    double lastMovedAt = 0;
};

Result<Ragdoll> Ragdoll::make(const Character& character, const PerBone<BonePhysics>& physics, const ModelPose& start)
{
    BodyTree tree = bodyTree(character, physics);
    if (tree.bodies.empty())
        return refusal("no bone is physicalized, so there is nothing to simulate");
    return Ragdoll(std::make_unique<State>(character, physics, std::move(tree), start));
}

Ragdoll::Ragdoll(std::unique_ptr<State> state) : m_state(std::move(state)) {}
Ragdoll::Ragdoll(Ragdoll&&) noexcept = default;
Ragdoll& Ragdoll::operator=(Ragdoll&&) noexcept = default;
Ragdoll::~Ragdoll() = default;

void Ragdoll::setGravity(bool on)
{
    m_state->world.setGravity(on ? m_state->gravity : 0);
    m_state->wake();
}

void Ragdoll::advance(double seconds)
{
    m_state->due += seconds;
    while (m_state->now + m_state->stepSeconds / 2 < m_state->due)
        m_state->step();
}

void Ragdoll::push(BoneIndex bone, const Vec3& point, const Vec3& velocity)
{
    // All of it on a hand would tear the hand off, so what the body cannot take is shared among them all.
    State& state = *m_state;
    const Body& struck = state.bodies[*state.carriers[bone]];
    const double share = std::min(3 * struck.kilograms / state.kilograms, 1.0);
    state.world.push(*struck.live, point, velocity * state.kilograms * share);
    for (const BoneIndex each : state.tree.bodies) {
        const Body& body = state.bodies[each];
        state.world.push(*body.live, state.placeOf(each).translation(), velocity * body.kilograms * (1 - share));
    }
    state.wake();
}

void Ragdoll::grab(BoneIndex bone, const Vec3& point)
{
    State& state = *m_state;
    state.world.grab(*state.bodies[*state.carriers[bone]].live, point,
                     gripPerWeight * state.kilograms * state.gravity * state.stepSeconds);
    state.wake();
}

void Ragdoll::dragTo(const Vec3& point)
{
    m_state->world.dragTo(point);
}

void Ragdoll::release()
{
    m_state->world.release();
}

ModelPose Ragdoll::pose() const
{
    ModelPose pose = m_state->start;
    for (const BoneIndex bone : pose.indices()) {
        const BoneIndex body = *m_state->carriers[bone];
        pose[bone] = m_state->placeOf(body) * m_state->bodies[body].bodyFromStart * pose[bone];
    }
    return pose;
}

RagdollStrain Ragdoll::strain() const
{
    const BulletWorld& world = m_state->world;
    RagdollStrain strain;
    for (const Body& body : m_state->bodies) {
        const auto* joint = body.joint;
        if (!joint)
            continue;
        const Affine own = world.toCharacter(joint->getRigidBodyA().getWorldTransform() * joint->getFrameOffsetA());
        const Affine held = world.toCharacter(joint->getRigidBodyB().getWorldTransform() * joint->getFrameOffsetB());
        const double gap = (own.translation() - held.translation()).norm();
        strain.separation = std::max(strain.separation, gap / m_state->size);
        const Vec3 degrees = toEulerDegrees(Quat(held.linear().transpose() * own.linear()), EulerOrder::YXZ);
        const Vec3 past = (body.limits.lowerDegrees - degrees).cwiseMax(degrees - body.limits.upperDegrees);
        for (int axis = 0; axis < 3; ++axis)
            if (!body.limits.isFree(axis))
                strain.limitDegrees = std::max(strain.limitDegrees, past[axis]);
    }
    return strain;
}

std::optional<double> Ragdoll::settledAt() const
{
    return m_state->asleep() ? std::optional(m_state->lastMovedAt) : std::nullopt;
}

} // namespace rigwright

#include "core/constraints/actions.hpp"
#include "core/math/aim.hpp"
#include "core/math/swing_twist.hpp"

namespace rigwright::constrain {
namespace {

/// This share of the way round from one direction to another.
Vec3 directionBetween(const Vec3& from, const Vec3& to, double share, const Vec3& preferredAxis)
{
    return Quat::Identity().slerp(share, swingBetween(from, to, preferredAxis)) * from;
}

/// A direction along the bone itself says nothing of its roll, which then stays as it is.
void rollHandleTowards(const Binding& binding, Run& run, const Vec3& direction)
{
    const BoneFrame own = run.state.frame(binding.subject);
    const Quat roll = swingBetween(own.rollHandle, rejectFrom(direction, own.along()), own.along());
    pull(binding, run, {.rotation = roll * run.state.rotation(binding.subject)});
}

} // namespace

Quat aimedAlong(const Binding& binding, Run& run, const Vec3& direction)
{
    const ConstrainedPose& state = run.state;
    const RestingSlot& rest = state.tree().rest(binding.subject);
    const bool byHistory = rest.rollMethod == RollMethod::RollHistory && run.memory.aim;
    run.memory.aim = aimRotation(rest.rollMethod, {rest.frame.along(), rest.frame.rollHandle},
                                 state.carrierTurn(binding.subject).conjugate() * direction,
                                 byHistory ? *run.memory.aim : state.localTurn(binding.subject))
                         .normalized();
    return state.rotationFor(binding.subject, *run.memory.aim);
}

void aimAt(const Binding& binding, Run& run)
{
    const Vec3 direction = run.state.position(*binding.target) - run.state.position(binding.subject);
    const auto& axis = binding.constraint->axis;
    const Quat carried = run.state.rotationFor(binding.subject, Quat::Identity());
    Quat aimed = axis ? rotationBetween(carried * *axis, direction) * carried : aimedAlong(binding, run, direction);
    if (const auto& upAxis = binding.constraint->upAxis; upAxis && !direction.isZero()) {
        const Vec3 along = direction.normalized();
        const Vec3 own = rejectFrom(aimed * upAxis->normalized(), along);
        const Vec3 up = rejectFrom(Vec3::UnitY(), along);
        // Looking straight up or down there is no upright, so it gives way before it could spin.
        const double share = smoothStep(0.05, 0.3, std::min(own.norm(), up.norm()));
        aimed = rotationAbout(along, share * std::atan2(own.cross(up).dot(along), own.dot(up))) * aimed;
    }
    pull(binding, run, {.rotation = aimed});
}

void aimLikeTwo(const Binding& binding, Run& run)
{
    const BoneFrame first = run.state.frame(*binding.target);
    const Vec3 direction = directionBetween(first.along(), run.state.frame(*binding.second).along(),
                                            binding.constraint->blend, first.rollHandle);
    pull(binding, run, {.rotation = aimedAlong(binding, run, direction)});
}

void aimRollAt(const Binding& binding, Run& run)
{
    rollHandleTowards(binding, run, run.state.position(*binding.target) - run.state.position(binding.subject));
}

void aimRollLikeTwo(const Binding& binding, Run& run)
{
    const ConstrainedPose& state = run.state;
    rollHandleTowards(binding, run,
                      directionBetween(state.frame(*binding.target).rollHandle, state.frame(*binding.second).rollHandle,
                                       binding.constraint->blend, state.frame(binding.subject).along()));
}

void rollLike(const Binding& binding, Run& run)
{
    ConstrainedPose& state = run.state;
    const Constraint& constraint = *binding.constraint;
    const TreeSlot target = *binding.target;
    const Twist twist = twistAbout(state.localTurn(target), state.tree().rest(target).frame.along());
    // Passing the singular swing can add a false whole turn, so counting starts again there.
    const bool counting = run.memory.roll && twist.trust > 0;
    run.memory.roll = unwind(twist.radians, counting ? *run.memory.roll : state.typedRoll(target));

    // The weight blends angles, as rotations would take the shorter way round.
    const Vec3 along = state.tree().rest(binding.subject).frame.along();
    const double more = *run.memory.roll * twist.trust * constraint.rollScale -
                        twistAbout(state.localTurn(binding.subject), along).trusted();
    const auto rolled = [&](double weight) {
        return state.rotationFor(binding.subject,
                                 state.localTurn(binding.subject) * rotationAbout(along, more * weight));
    };
    run.trace.offsetToStay.rotation = rolled(1).conjugate() * state.rotation(binding.subject);
    state.place(binding.subject, state.position(binding.subject),
                rolled(constraint.weight) * Quat::Identity().slerp(constraint.weight, constraint.offset.rotation));
}

} // namespace rigwright::constrain

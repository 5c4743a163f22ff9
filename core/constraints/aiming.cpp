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
    const BoneFrame own = run.puppet.frame(binding.subject);
    const Quat roll = swingBetween(own.rollHandle, rejectFrom(direction, own.along()), own.along());
    pull(binding, run, {.rotation = roll * run.puppet.rotation(binding.subject)});
}

} // namespace

Quat aimedAlong(const Binding& binding, Run& run, const Vec3& direction)
{
    const Puppet& puppet = run.puppet;
    const RestingSlot& rest = puppet.rigging().rest(binding.subject);
    const bool byHistory = rest.rollMethod == RollMethod::RollHistory && run.memory.aim;
    run.memory.aim = aimRotation(rest.rollMethod, {rest.frame.along(), rest.frame.rollHandle},
                                 puppet.carrierTurn(binding.subject).conjugate() * direction,
                                 byHistory ? *run.memory.aim : puppet.localTurn(binding.subject))
                         .normalized();
    return puppet.rotationFor(binding.subject, *run.memory.aim);
}

void aimAt(const Binding& binding, Run& run)
{
    const Vec3 direction = run.puppet.position(*binding.target) - run.puppet.position(binding.subject);
    pull(binding, run, {.rotation = aimedAlong(binding, run, direction)});
}

void aimLikeTwo(const Binding& binding, Run& run)
{
    const BoneFrame first = run.puppet.frame(*binding.target);
    const Vec3 direction = directionBetween(first.along(), run.puppet.frame(*binding.second).along(),
                                            binding.constraint->blend, first.rollHandle);
    pull(binding, run, {.rotation = aimedAlong(binding, run, direction)});
}

void aimRollAt(const Binding& binding, Run& run)
{
    rollHandleTowards(binding, run, run.puppet.position(*binding.target) - run.puppet.position(binding.subject));
}

void aimRollLikeTwo(const Binding& binding, Run& run)
{
    const Puppet& puppet = run.puppet;
    rollHandleTowards(binding, run,
                      directionBetween(puppet.frame(*binding.target).rollHandle,
                                       puppet.frame(*binding.second).rollHandle, binding.constraint->blend,
                                       puppet.frame(binding.subject).along()));
}

void rollLike(const Binding& binding, Run& run)
{
    Puppet& puppet = run.puppet;
    const Constraint& constraint = *binding.constraint;
    const Slot target = *binding.target;
    const Twist twist = twistAbout(puppet.localTurn(target), puppet.rigging().rest(target).frame.along());
    // Passing the singular swing can add a false whole turn, so counting starts again there.
    const bool counting = run.memory.roll && twist.trust > 0;
    run.memory.roll = unwind(twist.radians, counting ? *run.memory.roll : puppet.typedRoll(target));

    // The weight blends angles, as rotations would take the shorter way round.
    const Vec3 along = puppet.rigging().rest(binding.subject).frame.along();
    const double more = *run.memory.roll * twist.trust * constraint.rollScale -
                        twistAbout(puppet.localTurn(binding.subject), along).trusted();
    const auto rolled = [&](double weight) {
        return puppet.rotationFor(binding.subject,
                                  puppet.localTurn(binding.subject) * rotationAbout(along, more * weight));
    };
    run.trace.offsetToStay.rotation = rolled(1).conjugate() * puppet.rotation(binding.subject);
    puppet.place(binding.subject, puppet.position(binding.subject),
                 rolled(constraint.weight) * Quat::Identity().slerp(constraint.weight, constraint.offset.rotation));
}

} // namespace rigwright::constrain

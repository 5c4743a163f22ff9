#include "core/constraints/solver.hpp"

#include "core/body/body_fit.hpp"
#include "core/constraints/constraint_types.hpp"

#include <algorithm>

namespace rigwright::constrain {
namespace {

Action actionFor(const TransformTree& tree, const Binding& binding, std::span<const Binding> all, const BodyFit* fit)
{
    using enum ConstraintType;
    switch (binding.constraint->type) {
    case AimAt:
        return aimAt;
    case AimLikeTwo:
        return aimLikeTwo;
    case AimRollAt:
        return aimRollAt;
    case AimRollLikeTwo:
        return aimRollLikeTwo;
    case RollLike:
        return rollLike;
    case OrientLike:
        return orientLike;
    case TurnLike:
        return turnLike;
    case TranslateTo:
        return translateTo;
    case ScaleLike:
        return scaleLike;
    case Kinematic:
        return prepareKinematic(tree, binding, all);
    case Path:
        return preparePath(tree, binding);
    case Surface:
        return sitOnSurface;
    case SphericalLimits:
    case EulerLimits:
        return limitTurn;
    case TranslateLimits:
        return limitMove;
    case Dynamic:
        return prepareDynamic(tree, binding, all, fit);
    case BoneToSpring:
        break;
    }
    return followSpring;
}

bool needsMemory(const TransformTree& tree, const Binding& binding)
{
    using enum ConstraintType;
    const ConstraintType type = binding.constraint->type;
    const bool aims = type == AimAt || type == AimLikeTwo || type == Path || type == Surface;
    return isSimulated(type) || type == RollLike ||
           (aims && tree.rest(binding.subject).rollMethod == RollMethod::RollHistory);
}

bool isStill(const Memory& memory)
{
    return std::ranges::all_of(memory.masses, [](const Mass& mass) { return mass.velocity.norm() < 1e-5; });
}

bool needsShapes(const Binding& binding)
{
    return binding.constraint->type == ConstraintType::Dynamic && binding.constraint->spring.collides;
}

} // namespace

Solver::Solver(const PoseRig& rig, std::unique_ptr<BodyFit>& fit) : m_tree(rig), m_order(schedule(m_tree).order)
{
    if (std::ranges::any_of(m_order, needsShapes) && (!fit || !fit->suits(rig.character())))
        fit = std::make_unique<BodyFit>(rig.character());
    for (std::size_t i = 0; i < m_order.size(); ++i) {
        m_actions.push_back(actionFor(m_tree, m_order[i], m_order, fit.get()));
        if (needsMemory(m_tree, m_order[i])) {
            m_firstRemembering = remembers() ? m_firstRemembering : i;
            m_afterRemembering = i + 1;
        }
    }
}

void Solver::runSome(std::size_t first, std::size_t after, ConstrainedPose& state, Memories& memories, Tick tick) const
{
    for (std::size_t i = first; i < after; ++i) {
        ConstraintTrace unread;
        Run run{state, memories[i], unread, tick};
        if (m_order[i].constraint->actsIn(state.time().clip))
            m_actions[i](m_order[i], run);
    }
}

Memories Solver::settle(ConstrainedPose state) const
{
    constexpr int mostSteps = 600;
    constexpr int stillSteps = 5; // A swing stops for an instant at each end.
    Memories memories(m_order.size());
    runSome(0, m_firstRemembering, state, memories, Tick::Settle);
    for (int step = 0, still = 0; step < mostSteps && still < stillSteps; ++step) {
        ConstrainedPose held = state;
        runSome(m_firstRemembering, m_afterRemembering, held, memories, Tick::Settle);
        still = std::ranges::all_of(memories, isStill) ? still + 1 : 0;
    }
    return memories;
}

void Solver::step(ConstrainedPose state, Memories& memories) const
{
    runSome(0, m_afterRemembering, state, memories, Tick::Step);
}

std::vector<ConstraintTrace> Solver::show(ConstrainedPose& state, Memories memories) const
{
    memories.resize(m_order.size());
    std::vector<ConstraintTrace> traces(m_tree.character().constraints->list.size());
    for (std::size_t i = 0; i < m_order.size(); ++i) {
        Run run{state, memories[i], traces[toSize(m_order[i].index)]};
        run.trace.ran = m_order[i].constraint->actsIn(state.time().clip);
        if (run.trace.ran)
            m_actions[i](m_order[i], run);
    }
    return traces;
}

} // namespace rigwright::constrain

#include "core/constraints/constrainer.hpp"

#include "core/body/body_fit.hpp"
#include "core/constraints/constraint_types.hpp"
#include "core/constraints/history.hpp"

#include <algorithm>

namespace rigwright {

struct Constrainer::Prepared {
    Prepared(const PoseRig& rig, std::unique_ptr<BodyFit>& fit) : solver(rig, fit) {}

    constrain::Memories memoriesOf(const PoseOrigin& poseOrigin, const constrain::ConstrainedPose& now)
    {
        if (!solver.remembers() || (poseOrigin.isGiven && !poseOrigin.liveSeconds))
            return {};
        if (poseOrigin.isGiven)
            return live.at(solver, now, *poseOrigin.liveSeconds);

        const auto poseAtTime = [&](double seconds) {
            return constrain::ConstrainedPose(solver.tree(), poseOrigin.poseAt(seconds), {now.time().clip, seconds},
                                              poseOrigin.testPose);
        };
        const auto clip = poseOrigin.clip ? std::optional(poseOrigin.clip->clip) : std::nullopt;
        const double duration = clip ? solver.tree().character().clips[*clip].duration : 0;
        return histories[{clip, poseOrigin.testPose}].at(solver, poseAtTime, duration, now.time().seconds);
    }

    constrain::Solver solver;
    std::map<std::pair<std::optional<ClipIndex>, bool>, constrain::ClipHistory> histories; ///< By clip and test pose.
    constrain::LiveHistory live;
};

Constrainer::Constrainer() = default;
Constrainer::~Constrainer() = default;

void Constrainer::forget()
{
    m_prepared.reset();
}

void Constrainer::apply(const PoseRig& rig, const PoseOrigin& poseOrigin, WorkingPose& pose, Posed& posed)
{
    if (!m_prepared)
        m_prepared = std::make_unique<Prepared>(rig, m_fit);
    const constrain::Solver& solver = m_prepared->solver;
    constrain::ConstrainedPose state(solver.tree(), std::move(pose), keyTimeOf(rig.character(), poseOrigin.clip),
                                     poseOrigin.testPose);
    posed.constraints = solver.show(state, m_prepared->memoriesOf(poseOrigin, state));
    posed.nulls = state.nulls();
    pose = std::move(state.pose());
}

bool hasActiveConstraints(const Project& project, const std::optional<std::string>& clip)
{
    return std::ranges::any_of(project.constraints->list, [&](const Constraint& constraint) {
        return constraint.enabled && constraint.actsIn(clip) && hasTargets(constraint);
    });
}

} // namespace rigwright

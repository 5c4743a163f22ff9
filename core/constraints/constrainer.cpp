#include "core/constraints/constrainer.hpp"

#include "core/body/body_fit.hpp"
#include "core/constraints/constraint_types.hpp"
#include "core/constraints/history.hpp"

#include <algorithm>

namespace rigwright {

struct Constrainer::Prepared {
    Prepared(const PoseRig& rig, std::unique_ptr<BodyFit>& fit) : solver(rig, fit) {}

    constrain::Memories memoriesOf(const Occasion& occasion, const constrain::Puppet& now)
    {
        if (!solver.remembers() || (occasion.isGiven && !occasion.liveSeconds))
            return {};
        if (occasion.isGiven)
            return live.at(solver, now, *occasion.liveSeconds);

        const auto puppetAt = [&](double seconds) {
            return constrain::Puppet(solver.rigging(), occasion.poseAt(seconds), {now.time().clip, seconds},
                                     occasion.testPose);
        };
        const auto clip = occasion.clip ? std::optional(occasion.clip->clip) : std::nullopt;
        const double duration = clip ? solver.rigging().character().clips[*clip].duration : 0;
        return histories[{clip, occasion.testPose}].at(solver, puppetAt, duration, now.time().seconds);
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

void Constrainer::apply(const PoseRig& rig, const Occasion& occasion, WorkingPose& pose, Posed& posed)
{
    if (!m_prepared)
        m_prepared = std::make_unique<Prepared>(rig, m_fit);
    const constrain::Solver& solver = m_prepared->solver;
    constrain::Puppet puppet(solver.rigging(), std::move(pose), keyTimeOf(rig.character(), occasion.clip),
                             occasion.testPose);
    posed.constraints = solver.show(puppet, m_prepared->memoriesOf(occasion, puppet));
    posed.nulls = puppet.nulls();
    pose = std::move(puppet.pose());
}

bool hasActiveConstraints(const Character& character)
{
    return std::ranges::any_of(character.constraints->list, [](const Constraint& constraint) {
        return constraint.enabled && hasTargets(constraint);
    });
}

} // namespace rigwright

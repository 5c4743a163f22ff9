#include "app/cli/commands.hpp"

#include "app/cli/flags.hpp"
#include "core/base/paths.hpp"
#include "core/batch/map_like.hpp"
#include "core/body/body_rules.hpp"
#include "core/ik/roll_edits.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/mapping/detect/readings.hpp"
#include "core/pose/poser.hpp"
#include "core/project/fixes.hpp"
#include "core/project/missing_links.hpp"
#include "core/project/validate.hpp"
#include "core/rig/renumber.hpp"
#include "core/rig/twist_bones.hpp"
#include "core/skin/skin_edits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright::cli {
namespace {

class JobRun {
public:
    JobRun(const Request& request, const BatchPlan& plan, const Job& job, const Character* like)
        : m_request(request), m_plan(plan), m_job(job), m_like(like)
    {
    }

    Outcome run(const Progress& progress)
    {
        try {
            const Status done = open(progress.step(0, 0.8)).and_then([&] { return act(progress.step(0.8, 1)); });
            if (!done)
                tell({done.error()});
        } catch (const std::exception& error) { // Such as running out of memory, which must not end a batch.
            tell({{.cause = fmt::format("the work stopped: {}", error.what())}});
        }
        return std::move(m_outcome);
    }

private:
    void tell(const Diagnostics& diagnostics)
    {
        for (Diagnostic diagnostic : diagnostics) {
            if (diagnostic.file.empty())
                diagnostic.file = m_job.input;
            if (std::ranges::count(m_outcome.diagnostics, diagnostic) == 0)
                m_outcome.diagnostics.push_back(std::move(diagnostic));
        }
    }

    Status finishRig(Character& character) const
    {
        Status done;
        if (const auto count = m_request.twistBones; count && !segmentsWithoutTwist(character).empty())
            done = addTwistBones(character, segmentsWithoutTwist(character), static_cast<int>(*count));
        if (const auto most = m_request.mostInfluences; most && done)
            done = limitInfluences(character, static_cast<std::uint32_t>(*most), 0.0);
        return done;
    }

    Status open(const Progress& progress)
    {
        if (std::error_code ignored; std::filesystem::is_directory(m_job.input, ignored))
            return refusal("no rig, project or .gcha can be found in this folder");
        auto opened = readCharacter(m_job.input, progress);
        if (!opened)
            return failure(opened.error());
        tell(opened->warnings);
        Character& character = opened->character;
        if (m_like) {
            const auto lacking = mapLike(character, *m_like);
            if (!lacking)
                return failure(lacking.error());
            tell(*lacking);
        }
        const auto warnings = applyFlags(character, flagsToApply(character));
        if (!warnings)
            return failure(warnings.error());
        tell(*warnings);
        if (m_request.fix) {
            auto fixed = fixAll(character);
            if (!fixed)
                return failure(fixed.error());
            m_outcome.fixed = std::move(*fixed);
        }
        if (Status done = finishRig(character).and_then([&] { return finishEvaluating(character); }); !done)
            return done;
        const auto clip = chosenClip(character, m_request.flags);
        if (!clip)
            return failure(clip.error());
        m_clip = *clip;
        m_outcome.pose = poseToList(character);
        m_outcome.character = std::move(character);
        return {};
    }

    /// `inspect` only looks at a pose: a clip's moment leaves the space alone, and any pose a stored mapping.
    Flags flagsToApply(const Character& character) const
    {
        Flags flags = m_request.flags;
        if (m_request.command == Command::Inspect) {
            flags.seconds.reset();
            if (!character.mapping.nodes.empty() && !flags.remap)
                flags.pose.reset();
        }
        return flags;
    }

    ModelPose poseToList(const Character& character) const
    {
        const Flags& flags = m_request.flags;
        if (m_request.command != Command::Inspect || (!flags.pose && !m_clip))
            return restInCharacter(character);
        if (m_clip)
            return Poser(character)
                .pose({.clip = ClipTime{*m_clip, flags.seconds.value_or(0)}, .testPose = false})
                .bones;
        return toModel(character.skeleton, chosenPose(character, {*flags.pose}), characterFromSource(character.space));
    }

    /// A .gcha whose geometry is on another machine is sound, as it can be exported again as it is.
    Diagnostics missingParts(const Character& character) const
    {
        Diagnostics problems;
        for (MissingLink& link :
             missingLinks(character, {.geometry = extensionOf(m_job.input) != gchaExtension, .everyClip = !m_clip}))
            problems.push_back(std::move(link.problem));
        return problems;
    }

    /// The fall takes the place of the character's own clips.
    Status drop(Character& character, const Progress& progress)
    {
        tell(bodyProblems(character));
        return runDropTest(character, progress).map([&](DropReport report) {
            IndexedVector<ClipIndex, Clip> clips;
            clips.add(report.clip);
            replaceClips(character, std::move(clips));
            m_outcome.drop = std::move(report);
        });
    }

    Status act(const Progress& progress)
    {
        Character& character = *m_outcome.character;
        if (m_clip && extensionOf(m_job.output) != projectExtension)
            keepOnlyClip(character, *m_clip);
        else if (m_clip && !m_request.flags.seconds)
            tell({warning({.place = "--clip", .cause = "a project always has every clip of its source"})});
        if (m_request.command == Command::Ragdoll)
            if (Status dropped = drop(character, progress.step(0, 0.8)); !dropped)
                return dropped;
        if (m_request.command == Command::Check || extensionOf(m_job.output) == gchaExtension)
            tell(validate(character));
        if (const auto doubt = doubtOf(character); doubt && m_request.command != Command::Inspect) {
            tell({*doubt});
            if (m_request.command == Command::Map && character.mapping.origin == MappingOrigin::Automatic)
                m_outcome.readings = likeliestReadings(character, offeredReadings);
        }
        if (m_request.command == Command::Check)
            tell(missingParts(character));
        if (m_job.output.empty() || hasErrors(m_outcome.diagnostics))
            return {};

        if (Status set = setRollOnArmsAndLegs(character, m_request.roll); !set)
            return set;

        if (Status set = applyHanimFlags(character, m_request.hanim); !set)
            return set;

        std::error_code ignored; // Writing the file will say why it cannot be done.
        std::filesystem::create_directories(m_job.output.parent_path(), ignored);
        const auto losses = saveCharacter(character, m_job.output, m_outcome.drop ? progress.step(0.8, 1) : progress,
                                          {.opened = m_job.input,
                                           .otherInputs = &m_plan.linked,
                                           .sideFile = m_job.sideFile,
                                           .clipPicked = m_clip || m_outcome.drop});
        if (!losses)
            return failure(losses.error());
        tell(*losses);
        m_outcome.written = true;
        return m_plan.noteWritten(m_job);
    }

    const Request& m_request;
    const BatchPlan& m_plan;
    const Job& m_job;
    const Character* m_like;
    std::optional<ClipIndex> m_clip;
    Outcome m_outcome;
};

} // namespace

Outcome runJob(const Request& request, const BatchPlan& plan, const Job& job, const Character* like,
               const Progress& progress)
{
    return JobRun(request, plan, job, like).run(progress);
}

} // namespace rigwright::cli

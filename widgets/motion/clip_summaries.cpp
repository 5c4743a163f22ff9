#include "widgets/motion/clip_summaries.hpp"

#include <mutex>

namespace rigwright {

void ClipSummaries::follow(const std::shared_ptr<const Character>& character)
{
    const auto before = std::exchange(m_character, character);
    if (before == character)
        return;
    const bool sameBody = before && before->space == character->space && before->skeleton == character->skeleton;
    Summaries kept;
    std::vector<ClipIndex> unknown;
    for (const ClipIndex clip : character->clips.indices()) {
        if (const ClipSummary* known = find(character->clips[clip]); known != nullptr && sameBody)
            kept[character->clips[clip].motion] = *known;
        else
            unknown.push_back(clip);
    }
    m_summaries = std::move(kept);
    m_task.forget();
    if (unknown.empty())
        return;
    m_task.run(
        tr("Measuring clips"),
        [character, unknown](const Progress& progress) -> Result<Summaries> {
            Summaries found;
            std::mutex mutex;
            forEachInParallel(unknown.size(), progress, [&](std::size_t index, const Progress&) {
                const ClipSummary summary = summariseClip(*character, unknown[index]);
                const std::scoped_lock lock(mutex);
                found[character->clips[unknown[index]].motion] = summary;
            });
            return found;
        },
        [this](Result<Summaries> found) {
            if (found)
                m_summaries.merge(*found);
            emit measured();
        });
}

const ClipSummary* ClipSummaries::find(const Clip& clip) const
{
    const auto found = m_summaries.find(clip.motion);
    return found == m_summaries.end() ? nullptr : &found->second;
}

} // namespace rigwright

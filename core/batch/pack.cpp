#include "core/batch/pack.hpp"

#include "core/base/paths.hpp"
#include "core/formats/exchange/texture_files.hpp"
#include "core/formats/fbx/write/write_fbx.hpp"
#include "core/formats/gcha/gcha.hpp"
#include "core/formats/gcha/geometry.hpp"
#include "core/io/character_files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright {

namespace fs = std::filesystem;

CrowdPack::CrowdPack(Character character, const fs::path& folder, const SaveContext& context)
    : m_character(std::move(character)),
      m_context(context),
      m_folder(fs::absolute(folder).lexically_normal()),
      m_stem(m_folder / pathFromUtf8(fileNameFrom(m_character.name))),
      m_record(m_folder),
      m_earlier(m_record.outputsOf(m_stem))
{
    // A record that came from elsewhere must not lead out of the folder.
    std::erase_if(m_earlier, [&](const fs::path& file) {
        std::error_code unknown;
        return toUtf8(fs::relative(file, m_folder, unknown)).starts_with("..") || unknown;
    });
    m_owned.add(m_earlier);
    m_inputs.add(filesOf(m_character));
    m_inputs.add({context.opened});
}

void CrowdPack::note(const Diagnostics& notes)
{
    const std::scoped_lock lock(m_mutex);
    for (const Diagnostic& each : notes)
        if (std::ranges::count(m_notes, each) == 0)
            m_notes.push_back(each);
}

fs::path CrowdPack::claim(const fs::path& wanted)
{
    return m_names.claim(wanted, [&](const fs::path& file) {
        if (owns(file) && !m_inputs.find(file))
            return true;
        note({warning({.file = file,
                       .cause = "it is in use, or is not as this pack wrote it, so it stays, and the new one has a "
                                "number after its name"})});
        return false;
    });
}

Status CrowdPack::write(const fs::path& file, const std::function<Status(const ByteSink&)>& produce)
{
    std::error_code ignored; // Writing the file will say why it cannot be done.
    fs::create_directories(file.parent_path(), ignored);
    return streamFileAtomically(file, produce).and_then([&] {
        const std::scoped_lock lock(m_mutex);
        m_written.add({file});
        return m_record.add(m_stem, {file});
    });
}

Status CrowdPack::writeBytes(const fs::path& file, std::string_view bytes)
{
    return write(file, [&](const ByteSink& sink) {
        sink(bytes);
        return Status();
    });
}

Status CrowdPack::writeFbx(const fs::path& file, const Character& content)
{
    return write(file, [&](const ByteSink& sink) {
        return encodeFbx(content, "Rigwright", sink).map([&](const Diagnostics& losses) { note(losses); });
    });
}

Status CrowdPack::moveTexturesOut(Character& geometry)
{
    const auto names = textureFileNames(geometry);
    std::map<const Texture*, std::shared_ptr<const Texture>> linked;
    for (Material& material : geometry.materials) {
        for (TextureMap* map : material.allMaps()) {
            const auto name = names.find(map->texture.get());
            if (name == names.end())
                continue;
            auto& outside = linked[name->first];
            if (!outside) {
                const fs::path file = claim(m_folder / "textures" / name->second);
                if (Status written = writeBytes(file, map->texture->bytes()); !written)
                    return written;
                outside = std::make_shared<const Texture>(
                    Texture{.name = toUtf8(file.filename()), .link = toUtf8(file.lexically_relative(m_folder))});
            }
            map->texture = outside;
        }
    }
    return {};
}

Status CrowdPack::begin(const Progress& progress)
{
    if (const auto missing = missingLinks(m_character, {.everyClip = !m_context.clipPicked}); !missing.empty())
        return failure(
            {.file = m_folder,
             .cause = "not packed, as it would lack part of the character: " + describe(missing[0].problem)});
    const fs::path gchaFile = claim(fs::path(m_stem) += gchaExtension);
    const fs::path geometryFile = claim(fs::path(m_stem) += fbxExtension);
    m_contents = {toUtf8(gchaFile.filename()), toUtf8(geometryFile.filename())};
    auto text =
        gchaText(m_character, gchaFile, m_character.meshes.empty() ? fs::path() : geometryFile, GchaCompany::Pack);
    if (!text)
        return failure(text.error());
    m_fitted = gcha::fitToGeometry(m_character, text->losses);
    note(text->losses);
    Character geometry = gcha::geometryOf(m_fitted);
    Status done = moveTexturesOut(geometry).and_then([&] { return writeFbx(geometryFile, geometry); }).and_then([&] {
        return writeBytes(gchaFile, text->text);
    });
    if (!done)
        return done;

    std::vector<fs::path> files; // Named in order, so that each clip keeps its file from one pack to the next.
    for (const Clip& clip : m_fitted.clips)
        files.push_back(motionFileFor(clip));
    std::vector<Status> results(files.size());
    forEachInParallel(files.size(), progress, [&](std::size_t index, const Progress&) {
        const auto clip = static_cast<ClipIndex>(index);
        results[index] =
            addAs(files[index], m_fitted.clips[clip], footfallsOf(m_character, clip)).map([](const PackedClip&) {});
    });
    const auto failed = std::ranges::find(results, false, &Status::has_value);
    if (failed != results.end())
        return *failed;
    return progress.cancelled() ? Status(cancellation()) : Status();
}

fs::path CrowdPack::motionFileFor(const Clip& clip)
{
    return claim(m_folder / "motions" / pathFromUtf8(fileNameFrom(clip.name)) += fbxExtension);
}

Result<PackedClip> CrowdPack::add(const Clip& clip, std::vector<Footfalls> footfalls)
{
    const fs::path file = motionFileFor(clip);
    Clip named = clip;
    named.name = toUtf8(file.stem());
    return addAs(file, named, std::move(footfalls));
}

Result<PackedClip> CrowdPack::addAs(const fs::path& file, const Clip& clip, std::vector<Footfalls> footfalls)
{
    const Character motion = gcha::motionOf(m_fitted, clip);
    const Clip& written = motion.clips[ClipIndex()];
    PackedClip packed{clip.name, toUtf8(file.lexically_relative(m_folder)), *written.timing.frameRate,
                      summariseClip(m_fitted, clip, nullptr), std::move(footfalls)};
    packed.summary.seconds = written.duration;
    return writeFbx(file, motion).map([&] {
        const std::scoped_lock lock(m_mutex);
        return m_contents.clips.emplace_back(std::move(packed));
    });
}

Result<Diagnostics> CrowdPack::finish(Leftovers leftovers)
{
    std::ranges::sort(m_contents.clips, {}, &PackedClip::link);
    return writeBytes(claim(fs::path(m_stem) += ".crowd.json"), describePack(m_character, m_contents)).map([&] {
        for (const fs::path& file : m_earlier) {
            std::error_code kept;
            if (leftovers == Leftovers::Remove && !m_written.find(file) && !m_inputs.find(file) &&
                fs::remove(file, kept))
                note({warning({.file = file, .cause = "removed, as it is no longer part of the pack"})});
        }
        return m_notes;
    });
}

Result<Diagnostics> packForCrowds(const Character& character, const fs::path& folder, const Progress& progress,
                                  const SaveContext& context)
{
    CrowdPack pack(character, folder, context);
    return pack.begin(progress).and_then([&] { return pack.finish(CrowdPack::Leftovers::Remove); });
}

} // namespace rigwright

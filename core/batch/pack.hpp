#pragma once

#include "core/batch/batch_files.hpp"
#include "core/formats/description/crowd_description.hpp"
#include "core/io/save_character.hpp"

namespace rigwright {

/// One folder with all that a crowd system needs of a character: see docs/packing.md. It replaces or removes a file
/// only if an earlier pack of that character wrote it, and nothing has changed it since.
class CrowdPack {
public:
    CrowdPack(Character character, const std::filesystem::path& folder, const SaveContext& context);

    /// Whether it is such a file.
    [[nodiscard]] bool owns(const std::filesystem::path& file) const { return m_owned.find(file).has_value(); }
    /// It will be neither replaced nor removed. Not while clips are being added.
    void spare(const std::vector<std::filesystem::path>& files) { m_inputs.add(files); }

    /// The .gcha, its geometry and textures, and the character's own clips. Fails as an export does.
    [[nodiscard]] Status begin(const Progress& progress = {});
    /// A further clip on the character's bones, whose name may gain a number. Safe on several threads.
    [[nodiscard]] Result<PackedClip> add(const Clip& clip, std::vector<Footfalls> footfalls);

    enum class Leftovers { Keep, Remove };
    /// Writes the description, and returns all that the user should know.
    [[nodiscard]] Result<Diagnostics> finish(Leftovers leftovers);

    [[nodiscard]] const PackContents& contents() const { return m_contents; }

private:
    [[nodiscard]] std::filesystem::path claim(const std::filesystem::path& wanted);
    [[nodiscard]] Status write(const std::filesystem::path& file,
                               const std::function<Status(const ByteSink&)>& produce);
    [[nodiscard]] Status writeBytes(const std::filesystem::path& file, std::string_view bytes);
    [[nodiscard]] Status writeFbx(const std::filesystem::path& file, const Character& content);
    [[nodiscard]] Status moveTexturesOut(Character& geometry);
    [[nodiscard]] Result<PackedClip> addAs(const std::filesystem::path& file, const Clip& clip,
                                           std::vector<Footfalls> footfalls);
    [[nodiscard]] std::filesystem::path motionFileFor(const Clip& clip);
    void note(const Diagnostics& notes);

    Character m_character;
    Character m_fitted;
    SaveContext m_context;
    std::filesystem::path m_folder;
    std::filesystem::path m_stem; ///< Of the .gcha, in the folder. The record lists the files under it.
    OutputRecord m_record;
    std::vector<std::filesystem::path> m_earlier;
    FileSet m_owned;
    FileSet m_inputs;
    FileNames m_names;

    std::mutex m_mutex; ///< For the rest.
    FileSet m_written;
    PackContents m_contents;
    Diagnostics m_notes;
};

/// A pack of the character's own clips.
[[nodiscard]] Result<Diagnostics> packForCrowds(const Character& character, const std::filesystem::path& folder,
                                                const Progress& progress = {}, const SaveContext& context = {});

} // namespace rigwright

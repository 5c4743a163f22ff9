#include "core/formats/gltf/write/write_glb.hpp"
#include "core/io/open_character.hpp"
#include "core/motion/clip_edits.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/joint_places.hpp"
#include "resources/samples/samples.hpp"
#include "tests/app/cli/run_cli.hpp"
#include "tests/support/rig_files.hpp"
#include "tests/support/textures.hpp"

#include <set>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

using FileList = std::set<std::string>;

/// A hero with a texture and a walk, and a folder with a walk, two clips in one file, and a bad file.
struct Library {
    Library()
    {
        Character human = sampleHuman();
        std::filesystem::create_directory(folder / "takes");
        valueOf(writeGlb(human, folder / "takes/stroll.glb"));
        Character pair = human;
        pair.clips[pair.clips.add(valueOf(editClip(human, human.clips[ClipIndex()], {.trim = TimeRange{0, 0.4}})))]
            .name = "Half|<step>";
        valueOf(writeGlb(pair, folder / "takes/pair.glb"));
        folder.write("takes/bad.bvh", "nothing");
        human.materials[MaterialIndex()].maps[MapKind::Colour] = mapOfImage("skin.png", pngImage());
        valueOf(writeGlb(human, folder / "hero.glb"));
    }

    FileList filesIn(std::string_view name) const
    {
        FileList files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / name))
            if (entry.is_regular_file() && !toUtf8(entry.path().filename()).starts_with('.'))
                files.insert(toUtf8(entry.path().lexically_relative(folder / name)));
        return files;
    }

    Character open(std::string_view name) const { return valueOf(openCharacter(folder / name)).character; }

    ScratchFolder folder;
};

} // namespace

TEST_CASE_METHOD(Library, "A folder is retargeted to a file a clip, past a bad file", "[cli][retarget]")
{
    const Run done = run(folder, "retarget takes hero.glb --all-clips -o out --format bvh --report clips.html");

    CHECK(done.exitCode == 1);
    CHECK_THAT(done.errors, Contains("bad.bvh"));
    CHECK(filesIn("out") == FileList{"stroll.bvh", "pair_Walk.bvh", "pair_Half__step_.bvh"});
    const std::string page = valueOf(readFile(folder / "clips.html"));
    CHECK(page.find("bad.bvh") < page.find("stroll.glb"));
    CHECK_THAT(page, Contains("Half|&#60;step&#62;"));

    REQUIRE(run(folder, "retarget takes/pair.glb hero.glb --all-clips -o both.glb").exitCode == 0);
    CHECK(open("both.glb").clips.size() == 2);
    CHECK(run(folder, "retarget takes hero.glb -o one.glb").exitCode == 2);
}

TEST_CASE_METHOD(Library, "Clips that are retargeted among their motions replace none, and are not taken for them",
                 "[cli][retarget]")
{
    std::filesystem::remove(folder / "takes/bad.bvh");
    const std::string stroll = valueOf(readFile(folder / "takes/stroll.glb"));
    REQUIRE(run(folder, "retarget takes hero.glb --all-clips -o takes").exitCode == 0);
    const FileList first = filesIn("takes");
    REQUIRE(run(folder, "retarget takes hero.glb --all-clips -o takes").exitCode == 0);

    CHECK(first.size() == 5);
    CHECK(filesIn("takes") == first);
    CHECK(valueOf(readFile(folder / "takes/stroll.glb")) == stroll);
}

TEST_CASE_METHOD(Library, "A pack has each clip on the bones of its .gcha, and can be moved", "[cli][pack]")
{
    CHECK(run(folder, "pack hero.glb takes -o first").exitCode == 1);
    std::filesystem::rename(folder / "first", folder / "pack");

    CHECK(filesIn("pack") == FileList{"hero.gcha", "hero.fbx", "hero.crowd.json", "textures/skin.png",
                                      "motions/Walk.fbx", "motions/stroll.fbx", "motions/pair_Walk.fbx",
                                      "motions/pair_Half__step_.fbx"});
    const Character gcha = open("pack/hero.gcha");
    CHECK(std::ranges::count(gcha.materials, pngImage(), [](const Material& each) { return imageOf(each); }) == 1);
    const Character motion = open("pack/motions/stroll.fbx");
    CHECK(motion.meshes.empty());
    CHECK(std::ranges::equal(motion.skeleton, gcha.skeleton,
                             [](const Bone& a, const Bone& b) { return a.name == b.name && a.parent == b.parent; }));
    const Clip& clip = motion.clips[ClipIndex()];
    const Eigen::MatrixXd places = jointPlaces(motion, clip, bodyBones(motion), 0, std::array{0.0, 0.3, clip.duration});
    CHECK((places.col(2) - places.col(0)).norm() < 1e-4);
    CHECK((places.col(1) - places.col(0)).norm() > 0.1);

    const auto description = nlohmann::json::parse(valueOf(readFile(folder / "pack/hero.crowd.json")));
    CHECK(description.at("ground").at("metresPerUnit") == 1);
    CHECK_FALSE(description.at("displayShapes").empty());
    const auto& clips = description.at("clips");
    CHECK(clips.at(0).at("file") == "motions/Walk.fbx");
    CHECK(clips.at(0).at("loop") == true);
    CHECK(clips.at(0).at("speed") > 0.8);
    CHECK(clips.at(0).at("contacts").size() == 2);
    CHECK(clips.at(1).at("loop") == false);
}

TEST_CASE_METHOD(Library, "Packing again replaces and removes only what is still as the pack wrote it", "[cli][pack]")
{
    REQUIRE(run(folder, "pack hero.glb takes/stroll.glb takes/pair.glb -o pack").exitCode == 0);
    for (const char* name : {"pack/hero.gcha", "pack/motions/mine.fbx", "pack/motions/pair_Walk.fbx"})
        folder.write(name, "the user's own");

    for (int again = 0; again < 2; ++again)
        REQUIRE(run(folder, "pack hero.glb takes/stroll.glb -o pack").exitCode == 0);

    CHECK(filesIn("pack") == FileList{"hero.gcha", "hero_2.gcha", "hero.fbx", "hero.crowd.json", "textures/skin.png",
                                      "motions/Walk.fbx", "motions/stroll.fbx", "motions/mine.fbx",
                                      "motions/pair_Walk.fbx"});
    CHECK(valueOf(readFile(folder / "pack/hero.gcha")) == "the user's own");
}

TEST_CASE_METHOD(Library, "A crowd is written with its meshes once, and an instance and an animation for each",
                 "[cli][crowd]")
{
    REQUIRE(run(folder, "crowd hero.glb --count 7 --seconds 0.5 -o crowd.usda").exitCode == 0);

    const std::string text = valueOf(readFile(folder / "crowd.usda"));
    const auto countOf = [&](std::string_view word) {
        std::size_t count = 0;
        for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1))
            ++count;
        return count;
    };
    CHECK(countOf("instanceable = true") == 7);
    CHECK(countOf("def SkelAnimation") == 7);
    CHECK(countOf("def Skeleton") == 1);
    CHECK(countOf("class \"Pick") == 1);
    CHECK_THAT(text, Contains("endTimeCode = 12"));
    CHECK(run(folder, "crowd hero.glb -o crowd.glb").exitCode == 2);
}

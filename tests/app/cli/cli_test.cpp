#include "core/formats/common/files.hpp"
#include "core/formats/gltf/write/write_glb.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "resources/samples/samples.hpp"
#include "tests/app/cli/run_cli.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/project_paths.hpp"
#include "tests/support/rig_files.hpp"
#include "tests/support/scratch_folder.hpp"

#include <nlohmann/json.hpp>

#include <set>
#include <sstream>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;
using Json = nlohmann::json;
namespace fs = std::filesystem;

namespace {

/// Its root rises by 10 in the one second of its clip.
constexpr std::string_view stickBvh = R"(HIERARCHY
ROOT Base { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zposition
JOINT Middle { OFFSET 0 50 0 CHANNELS 1 Zrotation
JOINT Top { OFFSET 0 50 0 CHANNELS 1 Zrotation End Site { OFFSET 0 10 0 } } } }
MOTION
Frames: 2
Frame Time: 1
0 0 0 0 0
0 10 0 0 0
)";

std::vector<std::string> linesOf(const std::string& text)
{
    std::istringstream stream(text);
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);)
        lines.push_back(line);
    return lines;
}

} // namespace

TEST_CASE("inspect lists bones and clips in a space that the time does not change", "[cli]")
{
    const ScratchFolder folder;
    folder.write("stick.bvh", stickBvh);
    const std::string inspect = "inspect stick.bvh --json --up y --front z --unit cm --pose current";

    const Json rest = run(folder, inspect).json();
    const Json later = run(folder, inspect + " --clip 0 --time 1").json();
    const Json upper = run(folder, inspect + " --start-joint Middle --ground -25").json();

    CHECK(rest["bones"][2]["name"] == "Top");
    CHECK(rest["bones"][2]["parent"] == 1);
    CHECK(rest["bones"][2]["position"][1].get<double>() == Approx(1));
    CHECK(rest["clips"][0]["duration"] == 1);
    CHECK(later["bones"][2]["position"][1].get<double>() == Approx(1.1));
    CHECK(later["space"] == rest["space"]);
    CHECK(upper["bones"].size() == 2);
    CHECK(upper["bones"][0]["parent"] == -1);
    CHECK(upper["bones"][0]["position"][1].get<double>() == Approx(0.75));
}

TEST_CASE("map reports a stored mapping and does not detect it again", "[cli]")
{
    const ScratchFolder folder;
    Character figure = mappedFigure();
    figure.mapping.origin = MappingOrigin::Edited;
    valueOf(saveCharacter(figure, folder / "hero.rigw"));
    REQUIRE(run(folder, "convert hero.rigw -o hero.gcha").exitCode == 0);
    const std::string file = GENERATE("hero.rigw", "hero.gcha");

    const Json report = run(folder, "map --json " + file).json();

    CHECK(report["pelvis"] == "Hips");
    CHECK(report["spines"] == Json::parse(R"([{"name": "Spine", "bones": ["Spine", "Chest"]}])"));
    CHECK(report["rollBones"] == Json::array({"Twist_L", "Twist_R"}));
    CHECK(report["limbs"][0] == Json::parse(R"({
        "name": "Arm_L", "kind": "arm", "side": "left", "parent": "Spine", "twin": "Arm_R",
        "auxiliary": ["Clavicle_L"], "extension": ["Arm_L", "Twist_L", "Forearm_L", "Hand_L"],
        "effectors": [{"name": "Index_L", "auxiliary": [], "extension": ["Index_L"]},
                      {"name": "Thumb_L", "auxiliary": [], "extension": ["Thumb_L"]}],
        "confidence": 1, "reason": "as stored in the file"})"));
    CHECK_THAT(run(folder, "map --pin Spine=pelvis " + file).errors, Contains(file) && Contains("--remap"));
    CHECK(run(folder, "map --pin Spine=pelvis --remap --json " + file).json()["pelvis"] == "Spine");
    CHECK(run(folder, "inspect --pose bind " + file).exitCode == 0);
}

TEST_CASE("Each skeleton and auto-mapping flag reaches the project", "[cli]")
{
    const ScratchFolder folder;
    folder.write("stick.bvh", stickBvh);

    const Run done =
        run(folder, "map --pin Top=right-wing stick.bvh --pin Middle=pelvis --start-joint Middle --time .5 "
                    "--up -z --front x --unit 0.5 --ground -3 --roll-max-angle 9 --auxiliary-factor 0.2 "
                    "-o new/stick.rigw");

    REQUIRE(done.exitCode == 0);
    const Character stick = valueOf(openCharacter(folder / "new/stick.rigw")).character;
    CHECK(stick.options == SkeletonOptions{BoneIndex{1},
                                           RestChoice{DetectionMode::CurrentValues, ClipTime{ClipIndex{0}, 0.5}},
                                           {-Vec3::UnitZ(), Vec3::UnitX(), 0.5, -3}});
    CHECK(stick.detection ==
          DetectionOptions{
              9, 0.2, {{BoneIndex{2}, PinRole::Limb, LimbKind::Wing, Side::Right}, {BoneIndex{1}, PinRole::Pelvis}}});
}

TEST_CASE("convert extracts roll into a glb only when it is asked to", "[cli][roll]")
{
    const ScratchFolder folder;
    Character human = sampleHuman();
    const BoneIndex elbow = *findBone(human.skeleton, "LeftForearm");
    const Quat rolled = human.skeleton[elbow].parentFromBone.rotation * rotationAbout(Vec3::UnitZ(), toRadians(90));
    const KeyedTrack track{.rotation = {.times = {0, 1}, .values = {rolled.cast<float>(), rolled.cast<float>()}}};
    human.clips.add({"Roll", 1, std::make_shared<const Motion>(KeyedMotion{{track}}), {elbow}});
    valueOf(writeGlb(human, folder / "human.glb"));

    const auto degreesWith = [&](const std::string& flags) {
        REQUIRE(run(folder, "convert human.glb --clip Roll -o out.glb " + flags).exitCode == 0);
        // As another program sees it: Rigwright itself would go back to the curves from before the roll.
        std::string bytes = valueOf(readFile(folder / "out.glb"));
        if (const std::size_t at = bytes.find("channelsBeforeRoll"); at != std::string::npos)
            bytes[at] = '_';
        const Character out = valueOf(readCharacter(folder.write("out.glb", bytes))).character;
        REQUIRE(out.clips.size() == 1);
        const Pose pose = sampleClip(out.skeleton, out.clips[ClipIndex{}], 0.5);
        std::vector<long> degrees;
        for (const char* name : {"LeftForearm", "LeftForearmTwist", "LeftHand"}) {
            const BoneIndex bone = *findBone(out.skeleton, name);
            degrees.push_back(
                std::lround(toDegrees(pose[bone].rotation.angularDistance(out.skeleton[bone].source.saved.rotation))));
        }
        return degrees;
    };
    // The hand hangs beside the twist bone, so its own angle holds both their shares.
    CHECK(degreesWith("") == std::vector<long>{90, 0, 0});
    CHECK(degreesWith("--roll 60") == std::vector<long>{36, 54, 54});
    CHECK(degreesWith("--roll 60 --roll-propagation 50") == std::vector<long>{36, 27, 54});
    CHECK(run(folder, "convert human.glb --roll 101 -o out.glb").exitCode == 2);
}

TEST_CASE("check exits 1 and names the node that blocks an export", "[cli]")
{
    const ScratchFolder folder;
    Character figure = mappedFigure();
    valueOf(saveCharacter(figure, folder / "done.rigw"));
    addNode(figure.mapping, {.name = "Spare"});
    valueOf(saveCharacter(figure, folder / "draft.rigw"));

    const Run draft = run(folder, "check draft.rigw");

    CHECK(run(folder, "check done.rigw").exitCode == 0);
    CHECK(draft.exitCode == 1);
    CHECK_THAT(draft.errors, Contains("error: draft.rigw: limb 'Spare': its extension has no bones"));
    CHECK(run(folder, "convert draft.rigw -o draft.gcha").exitCode == 1);
    CHECK_FALSE(fs::exists(folder / "draft.gcha"));
}

TEST_CASE("A batch goes on past a bad file and gives each input its own output", "[cli]")
{
    const ScratchFolder folder;
    for (const char* name : {"rigs/hero.bvh", "rigs/more/hero.bvh", "other/Hero.bvh", "rigs/.hidden.bvh"})
        folder.write(name, stickBvh);
    folder.write("rigs/broken.bvh", "HIERARCHY\nROOT");
    folder.write("rigs/notes.txt", "");
    valueOf(saveCharacter(mappedFigure(), folder / "rigs/hero.rigw"));

    const Run done = run(folder, "map rigs other/Hero.bvh absent.fbx --json -o out");

    CHECK(done.exitCode == 1);
    CHECK_THAT(done.errors, Contains("broken.bvh") && Contains("absent.fbx") && Contains("4 of 6 files done"));
    std::vector<std::string> outputs;
    for (const std::string& line : linesOf(done.out))
        outputs.push_back(Json::parse(line).value("output", "none"));
    CHECK(outputs == std::vector<std::string>{"none", "out/hero_bvh.gcha", "out/hero_rigw.gcha", "out/more/hero.gcha",
                                              "out/Hero_bvh_2.gcha", "none"});
    CHECK(valueOf(openCharacter(folder / "out/hero_rigw.gcha")).character.name == "Figure");
}

TEST_CASE("A batch does not write over another of its inputs", "[cli]")
{
    const ScratchFolder folder;
    folder.write("hero.bvh", stickBvh);
    valueOf(saveCharacter(mappedFigure(), folder / "hero.gcha"));
    const std::string before = valueOf(readFile(folder / "hero.gcha"));

    CHECK(run(folder, "map hero.bvh hero.gcha -o .").exitCode == 0);

    CHECK(valueOf(readFile(folder / "hero.gcha")) == before);
    CHECK(fs::exists(folder / "hero_bvh.gcha"));
}

TEST_CASE("Bad usage exits 2 and bad input 1 and each says why", "[cli]")
{
    const ScratchFolder folder;
    folder.write("stick.bvh", stickBvh);
    folder.write("notes.txt", "");
    fs::create_directory(folder / "empty");
    const auto [arguments, exitCode, message] = GENERATE(table<std::string, int, std::string>({
        {"", 2, "command"},
        {"map", 2, "FILE"},
        {"map stick.bvh --wat", 2, "--wat"},
        {"convert stick.bvh", 2, "--output"},
        {"convert stick.bvh -o stick.doc", 2, ".gcha"},
        {"map stick.bvh stick.bvh -o one.gcha", 2, "folder"},
        {"map stick.bvh --up w", 2, "'w' is not allowed"},
        {"map stick.bvh --up y --front -y", 2, "different axes"},
        {"map stick.bvh --unit 0", 2, "--unit"},
        {"map stick.bvh --ground nan", 2, "--ground"},
        {"map stick.bvh --pin Top=elbow", 2, "--pin"},
        {"inspect stick.bvh --pose bind --time 1", 2, "--pose current"},
        {"inspect stick.bvh --clip Run", 1, "stick.bvh: --clip: there is no clip 'Run'"},
        {"inspect stick.bvh --time 999", 1, "--time: 999 s is past the end of clip 'stick'"},
        {"map stick.bvh --clip 0 --time 1.1", 1, "which lasts 1.000 s"},
        {"check --report stick.bvh empty", 2, "stick.bvh: this is no web page"},
        {"map stick.bvh -o a.gcha --report ./a.gcha", 2, "cannot be one file"},
        {"map stick.bvh --start-joint Hip", 1, "bone 'Hip' is not in the skeleton"},
        {"check notes.txt", 1, "notes.txt: this kind of file cannot be opened"},
        {"check empty", 1, "empty: no rig"},
        {"map stick.bvh -o notes.txt/stick.gcha", 1, "cannot be written"},
    }));
    CAPTURE(arguments);

    const Run done = run(folder, arguments);

    CHECK(done.exitCode == exitCode);
    CHECK_THAT(done.errors, Contains(message));
}

TEST_CASE("The examples in the help and in the manual run", "[cli]")
{
    const ScratchFolder folder;
    fs::create_directory(folder / "rigs");
    valueOf(writeGlb(sampleHuman(), folder / "human.glb"));
    valueOf(writeGlb(sampleAnimal(), folder / "rigs/animal.glb"));
    folder.write("walk.bvh", stickBvh);
    folder.write("figure.svg", R"(<svg><path d="M50 10V60M50 20L20 45M50 60L35 110"/></svg>)");
    std::string text = run(folder, "--help").out;
    if (GENERATE(false, true)) {
        text = valueOf(readFile(sourceFolder / "README.md"));
        for (const fs::path& page : std::set<fs::path>(fs::directory_iterator(sourceFolder / "docs"), {}))
            text += page.extension() == ".md" ? valueOf(readFile(page)) : "";
    }

    int examples = 0;
    for (std::string line : linesOf(text)) {
        constexpr std::string_view program = "rigwright-cli ";
        if (!line.erase(0, line.find_first_not_of(' ')).starts_with(program))
            continue;
        const Run done = run(folder, line.substr(program.size()));
        CAPTURE(line, done.errors);
        CHECK(done.exitCode == 0);
        ++examples;
    }
    CHECK(examples >= 5);
}

TEST_CASE("The ragdoll command reports the drop and writes it as the only clip", "[cli]")
{
    const ScratchFolder folder;
    valueOf(writeGlb(sampleHuman(), folder / "human.glb"));

    const Json drop = run(folder, "ragdoll human.glb -o drop.glb --json").json();

    CHECK(drop.at("settled") == true);
    CHECK(drop.at("settleSeconds") > 0.5);
    CHECK(drop.at("finalSeparation") < 0.001);
    CHECK(drop.at("finalLimitDegrees") < 3);
    CHECK(run(folder, "inspect drop.glb --json").json().at("clips") ==
          Json{{{"name", "Drop"}, {"duration", 8.0}, {"start", 0}, {"frameRate", 30}}});
    CHECK(run(folder, "ragdoll human.glb -o drop.gcha").exitCode == 2);
}

TEST_CASE("The retarget command writes the character with only the retargeted clip", "[cli][retarget]")
{
    const ScratchFolder folder;
    valueOf(writeGlb(sampleHuman(), folder / "human.glb"));
    valueOf(writeGlb(sampleAnimal(), folder / "dog.glb"));
    folder.write("still.bvh", stickBvh.substr(0, stickBvh.find("MOTION")));
    const std::string retarget = "retarget human.glb dog.glb --json ";

    const Json done =
        run(folder, retarget + "--travel root-motion --pair Head= --contacts LeftLeg=0.5:0.7,0:0.2 -o out/walk.glb")
            .json();
    const Json end = run(folder, "inspect out/walk.glb --json --clip 0 --time 0.9").json();
    const Json start = run(folder, "inspect out/walk.glb --json --clip 0 --time 0").json();

    const auto pairs = done.at("pairs").get<std::vector<Json>>();
    CHECK(std::ranges::count(pairs, Json{{"target", "Head"}, {"source", nullptr}}) == 1);
    CHECK(std::ranges::count(pairs, Json{{"target", "RightFrontLeg"}, {"source", "RightLeg"}}) == 1);
    CHECK(done.at("contacts").at("LeftLeg") == Json{{0, 0.2}, {0.5, 0.7}});
    CHECK(done.at("penetration") < 0.001);
    CHECK(end.at("clips") == run(folder, "inspect human.glb --json").json().at("clips"));
    CHECK(end["bones"].back()["position"][2].get<double>() > start["bones"].back()["position"][2].get<double>() + 0.3);

    CHECK(run(folder, retarget + "-o walk.gcha").exitCode == 2);
    CHECK(run(folder, retarget + "--contacts LeftLeg=1:0").exitCode == 2);
    CHECK_THAT(run(folder, retarget + "--pair Fin=Head").errors, Contains("dog.glb: --pair: 'Fin'"));
    CHECK_THAT(run(folder, retarget + "--clip Run").errors, Contains("human.glb: --clip: there is no clip 'Run'"));
    CHECK_THAT(run(folder, retarget + "--share-rotations").errors, Contains("rotations cannot be shared"));
    CHECK_THAT(run(folder, "retarget still.bvh dog.glb").errors, Contains("still.bvh: the file has no clips"));
}

TEST_CASE("The crowd command reports what it ran", "[cli][retarget]")
{
    const ScratchFolder folder;
    const Character dog = sampleAnimal();
    valueOf(writeGlb(dog, folder / "dog.glb"));

    const Json report = run(folder, "crowd dog.glb dog.glb --count 20 --threads 1 --portable --json").json();

    CHECK(report.at("characters") == 20);
    CHECK(report.at("joints") == dog.skeleton.size());
    CHECK(report.at("threads") == 1);
    CHECK(report.at("lanes") == "portable");
    CHECK(report.at("nanosecondsPerJoint") > 0);
    CHECK(report.at("plainNanosecondsPerJoint") > 0);
    CHECK(run(folder, "crowd dog.glb dog.glb --count 0").exitCode == 2);
}

TEST_CASE("A doubted rig needs a look until a reading is taken", "[cli]")
{
    const ScratchFolder folder;
    folder.write("flat.bvh", flatFigureBvh());
    const Json doubted = run(folder, "map flat.bvh --json").json();
    CHECK(doubted["confidence"] < 0.6);
    CHECK_THAT(run(folder, "check flat.bvh").out, Contains("needs a look"));
    CHECK_THAT(run(folder, "convert flat.bvh -o flat.glb").errors, Contains("needs a look"));

    REQUIRE(run(folder, "map flat.bvh --reading 2 -o flat.rigw").exitCode == 0);
    const Json taken = run(folder, "map flat.rigw --json").json();
    CHECK(taken["space"]["front"] == doubted["readings"][1]["front"]);
    CHECK(taken["space"]["front"] != doubted["space"]["front"]);
    CHECK_THAT(run(folder, "check flat.rigw").out, Contains("ready to export"));
}

TEST_CASE("The body option takes a kind of body or a template", "[cli]")
{
    const ScratchFolder folder;
    folder.write("flat.bvh", flatFigureBvh());
    CHECK_THAT(run(folder, "map flat.bvh --body bird").out, Contains("LeftWing") && !Contains("LeftArm"));
    folder.write(
        "bare.json",
        R"({"format":"rigwright-template","version":1,"name":"Bare","nodes":[{"name":"Pelvis","type":"pelvis"}]})");
    CHECK_THAT(run(folder, "map flat.bvh --body bare.json").out, Contains("Pelvis") && !Contains("Left"));
    CHECK(run(folder, "map flat.bvh --body teapot").exitCode == 2);
}

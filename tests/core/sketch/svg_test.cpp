#include "core/formats/svg/read_svg.hpp"
#include "core/formats/svg/svg_drawing.hpp"
#include "core/formats/svg/svg_syntax.hpp"
#include "core/io/open_character.hpp"
#include "core/sketch/figure.hpp"
#include "core/sketch/sketch_edits.hpp"
#include "tests/core/sketch/drawings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace rigwright;
using namespace rigwright::sketch;
using namespace rigwright::test;

namespace {

const std::string bipedStrokes = R"(<line x1="100" y1="20" x2="100" y2="100"/>
<polyline points="160,85 128,72 100,48"/>
<path d="M100 100l8 88"/>)";

std::string page(const std::string& content, const std::string& attributes = R"(viewBox="0 0 200 200")")
{
    return R"(<svg xmlns="http://www.w3.org/2000/svg" )" + attributes + ">\n" + content + "\n</svg>";
}

Result<Opened> opening(const std::string& text)
{
    return openSvgText(text, "figure.svg");
}

Polyline onlyMark(const std::string& text)
{
    const svg::Drawing drawing = valueOf(svg::parseDrawing(text, "figure.svg"));
    REQUIRE(drawing.marks.size() == 1);
    return drawing.marks[0].points;
}

bool passesThrough(const std::string& path, const Vec2& point)
{
    return distanceTo(valueOf(svg::parsePath(path)).at(0), point) < 0.05;
}

} // namespace

TEST_CASE("Paths follow the whole grammar", "[svg]")
{
    CHECK(valueOf(svg::parsePath("m1,2 3-4h.5.5V1e1L+0 0zl1 1M9 9")) ==
          std::vector<Polyline>{{{1, 2}, {4, -2}, {4.5, -2}, {5, -2}, {5, 10}, {0, 0}, {1, 2}}, {{1, 2}, {2, 3}}});
    CHECK(passesThrough("M0 0C0 8 8 8 8 0s8-8 8 0", {4, 6}));
    CHECK(passesThrough("M0 0C0 8 8 8 8 0s8-8 8 0", {12, -6}));
    CHECK(passesThrough("M0 0q4 8 8 0T16 0", {12, -4}));
    // The four arcs of radius 5 between two points 6 apart, whose centres are 4 from the chord.
    CHECK(passesThrough("M0 0A5 5 0 0 1 6 0", {3, -1}));
    CHECK(passesThrough("M0 0A5 5 0 0 0 6 0", {3, 1}));
    CHECK(passesThrough("M0 0a5 5 0 116 0", {3, -9}));
    CHECK(passesThrough("M0 0a5 5 0 106 0", {3, 9}));
    CHECK(passesThrough("M0 0A2 1 90 0 1 10 0", {5, -10})); // Turned, and too small to span.
    CHECK(errorOf(svg::parsePath("M0 0L5")) == "a number is missing at the end");
    CHECK(errorOf(svg::parsePath("M0 0X5")) == "a path command was expected at 'X5'");
}

TEST_CASE("Transforms, units and the view box place a stroke", "[svg]")
{
    const std::string line = R"(<line x1="1" y1="2" x2="3" y2="2"/>)";
    const auto startOf = [](const std::string& text) { return onlyMark(text).front(); };
    CHECK(startOf(page("<g transform='translate(10) rotate(90 1 1)'><g transform='scale(2,3)'>" + line + "</g></g>"))
              .isApprox(Vec2(6, 2)));
    CHECK(startOf(page("<g transform='matrix(1,2,3,4,5,6)skewX(45)'>" + line + "</g>")).isApprox(Vec2(14, 20)));
    CHECK(startOf(page(line, "width='1in' height='2in' viewBox='-1 0 4 4'")).isApprox(Vec2(48, 96)));
    CHECK(startOf(page(line, "width='8' height='4' viewBox='0 0 4 4' preserveAspectRatio='none'")) == Vec2(2, 2));
    CHECK(startOf(page("<line x1='25.4mm' y1='50%'/>")).isApprox(Vec2(96, 100)));
    CHECK(startOf(page("<defs><g id='a'>" + line +
                       "</g></defs><use xlink:href='#a' x='1' transform='scale(-1 1)'/>")) == Vec2(-2, 2));
}

TEST_CASE("What does not show is not read", "[svg]")
{
    CHECK(onlyMark(page(R"(<style>.st0{fill:none} .st1,.st2 { display: none; }</style>
        <g class="st0 st2"><line x2="1"/></g><g style="opacity:1;display:none"><line x2="2"/></g>
        <clipPath><line x2="3"/></clipPath><marker><line x2="4"/></marker>
        <switch><foreignObject/><g visibility="hidden"><line x2="5"/><svg:line visibility="visible" x2="6"/></g></switch>)"))
              .back() == Vec2(6, 0));
}

TEST_CASE("An SVG opens as a mapped figure of a person's size, at any scale", "[svg]")
{
    const std::string scale = GENERATE("1", "0.001", "500");
    const ScratchFolder folder;
    const Opened opened = valueOf(openCharacter(
        folder.write("Hero.SVG", page("<g transform='scale(" + scale + ")'>" + bipedStrokes + "</g>", ""))));
    const Character& hero = opened.character;
    CHECK(messagesOf(opened.warnings).empty());
    CHECK(hero.name == "Hero");
    CHECK(isSketched(hero));
    CHECK(limbNames(hero) == "Head LeftArm LeftLeg RightArm RightLeg");
    CHECK(asymmetryOf(hero) < 1e-9);
    CHECK(*heightOf(*hero.sketch) == Approx(1.75));
}

TEST_CASE("Dots and scribbles are ignored with a hint, and closed shapes are flat bones", "[svg]")
{
    const Opened opened = valueOf(opening(page("<rect width='100%' height='100%'/><path d='M5 5h0'/>\n" + bipedStrokes +
                                               "\n<path d='M104 60l6 6h-6l6-6v6l-5-3h5'/>"
                                               "<circle cx='100' cy='22' r='14'/>")));
    CHECK(messagesOf(opened.warnings) == "figure.svg: line 2: the stroke is too short to use, so it is ignored\n"
                                         "figure.svg: line 6: the stroke is too short to use, so it is ignored\n");
    CHECK(limbNames(opened.character) == "Head LeftArm LeftLeg RightArm RightLeg");
    CHECK(read(*opened.character.sketch).outline(FlatBone::Skull) != nullptr);
}

TEST_CASE("A head that is left a little open is a skull, and a stroke that is there twice is one limb", "[svg]")
{
    const Opened opened = valueOf(opening(
        page("<path d='M100 30C80 30 80 0 100 0C120 0 120 28 104 30'/>" + bipedStrokes + "<path d='M101 101l8 88'/>")));
    CHECK(limbNames(opened.character) == "Head LeftArm LeftLeg RightArm RightLeg");
    CHECK(read(*opened.character.sketch).outline(FlatBone::Skull) != nullptr);
}

TEST_CASE("The outline of a brush stroke is read as the stroke", "[svg]")
{
    const Opened opened =
        valueOf(opening(page("<path d='M99 20h2v80h-2z'/><polygon points='100,48 160,80 159,82 99,50'/>")));
    CHECK(limbNames(opened.character) == "Head LeftArm RightArm");
}

TEST_CASE("A drawing with no spine, or a broken one, gets a clear message", "[svg]")
{
    const std::string content = GENERATE("", "<text>Hi</text>", "<circle r='40'/>", "<path d='M5 5l2 1M90 90h.1'/>");
    CHECK_THAT(errorOf(opening(page(content))), Catch::StartsWith("figure.svg: the drawing has no spine"));
    CHECK(errorOf(opening(page("<path d='M0 0L5'/>"))) ==
          "figure.svg: line 2: in the 'd' of a <path>, a number is missing at the end");
    CHECK_THAT(errorOf(opening("<svg><g>")), Catch::Contains("not valid XML"));
    CHECK_THAT(errorOf(opening("<html/>")), Catch::Contains("not an SVG"));
    CHECK_THAT(errorOf(opening(page("<g id='a'><use href='#a'/></g>"))), Catch::Contains("too intricate"));
}

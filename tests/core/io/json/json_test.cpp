#include "core/formats/json/json_reader.hpp"
#include "core/formats/json/json_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"

#include <bit>
#include <random>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

TEST_CASE("Every finite double reads back from JSON exactly", "[json][property]")
{
    std::mt19937_64 random(1);
    std::vector<double> numbers{0.1, 1e15, 1.8446744073709552e19, -9.3e18, 5e-324, 1.7976931348623157e308};
    while (numbers.size() < 5000)
        if (const auto number = std::bit_cast<double>(random()); std::isfinite(number))
            numbers.push_back(number);
    JsonWriter writer;
    writer.beginList();
    for (const double number : numbers)
        writer.number(number);
    writer.end();

    const JsonDocument document = valueOf(JsonDocument::parse(std::move(writer).finish(), "numbers.json"));
    std::vector<double> read;
    std::ranges::transform(document.root().items(), std::back_inserter(read), &JsonValue::number);

    CHECK(read == numbers);
}

TEST_CASE("The JSON writer puts a member on each line and escapes text", "[json]")
{
    JsonWriter writer;
    writer.beginObject();
    writer.key("a\"b").text("\\\n\x01\xFF");
    writer.key("list").beginList(JsonWriter::Layout::OneLine);
    writer.number(1);
    writer.beginObject();
    writer.key("on").boolean(true);
    writer.end();
    writer.end();
    writer.end();

    const std::string text = std::move(writer).finish();
    CHECK(text == R"({
  "a\"b": "\\\n\u0001�",
  "list": [1, {"on": true}]
}
)");
}

TEST_CASE("A JSON reader reports its first fault with the path", "[json]")
{
    const auto document = valueOf(JsonDocument::parse(R"({"limbs": [{}, {"side": "lefft"}], "x": 1})", "t.json"));

    CHECK(document.root()["limbs"].items().at(1)["side"].word<Side>() == Side::Centre);
    CHECK(document.root()["absent"].text().empty());

    CHECK(errorOf(document.status()) == "t.json: limbs[1].side: expected centre, left or right, but found 'lefft'");
    CHECK_THAT(messagesOf(document.unreadMembers()), Catch::StartsWith("t.json: x: this is not known"));
}

TEST_CASE("Broken JSON is refused with its place", "[json]")
{
    const auto error = [](const std::string& text) { return errorOf(JsonDocument::parse(text, "t.json")); };
    CHECK_THAT(error("{\r\n\"a\": 1,\r\n\"b\": ,\r\n}"), Contains("t.json: line 3: not valid JSON"));
    CHECK_THAT(error("[1e999]"), Contains("line 1"));
    CHECK_THAT(error(R"({"a": 1, "a": 2})"), Contains("\"a\"") && Contains("twice"));
    CHECK_THAT(error(std::string(1'000'000, '[')), Contains("nested"));
    CHECK_THAT(error(" \n"), Contains("empty"));
}

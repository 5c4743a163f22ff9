#include "core/batch/output_record.hpp"

#include "core/formats/common/files.hpp"
#include "core/formats/common/linked_files.hpp"
#include "core/formats/json/json_reader.hpp"
#include "core/formats/json/json_writer.hpp"

#include <fmt/format.h>
#include <zlib.h>

namespace rigwright {
namespace {

Result<std::string> checksumOf(const std::filesystem::path& file)
{
    return readFile(file).map([](const std::string& bytes) {
        return fmt::format("{} {:08x}", bytes.size(),
                           crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
    });
}

} // namespace

OutputRecord::OutputRecord(const std::filesystem::path& folder) : m_file(folder / ".rigwright_batch.json")
{
    if (const auto document = JsonDocument::parse(readFile(m_file).value_or(""), m_file))
        for (const auto& [output, entry] : document->root()["outputs"].members())
            m_entries[output] = {entry["input"].text(), entry["checksum"].text()};
}

FileSet OutputRecord::outputsOf(const FileSet& inputs) const
{
    FileSet outputs;
    for (const auto& [link, entry] : m_entries)
        if (const auto output = followLink(m_file, link);
            inputs.find(followLink(m_file, entry.input)) && checksumOf(output) == entry.checksum)
            outputs.add({output});
    return outputs;
}

std::vector<std::filesystem::path> OutputRecord::outputsOf(const std::filesystem::path& input) const
{
    std::vector<std::filesystem::path> outputs;
    for (const auto& [link, entry] : m_entries)
        if (const auto output = followLink(m_file, link);
            entry.input == linkFrom(m_file, input) && checksumOf(output) == entry.checksum)
            outputs.push_back(output);
    return outputs;
}

Status OutputRecord::add(const std::filesystem::path& input, const std::vector<std::filesystem::path>& outputs)
{
    const std::scoped_lock lock(m_mutex);
    for (const std::filesystem::path& output : outputs)
        if (const auto checksum = checksumOf(output))
            m_entries[linkFrom(m_file, output)] = {linkFrom(m_file, input), *checksum};
    JsonWriter json;
    json.beginObject();
    json.key("outputs").beginObject();
    for (const auto& [output, entry] : m_entries) {
        json.key(output).beginObject(JsonWriter::Layout::OneLine);
        json.key("input").text(entry.input);
        json.key("checksum").text(entry.checksum);
        json.end();
    }
    json.end();
    json.end();
    return writeFileAtomically(m_file, std::move(json).finish());
}

} // namespace rigwright

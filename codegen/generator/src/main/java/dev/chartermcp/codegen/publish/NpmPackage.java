package dev.chartermcp.codegen.publish;

import dev.chartermcp.codegen.archive.Archive;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.common.Json;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.databind.node.ObjectNode;

/** The npm package of some contracts. {@code license} is an SPDX expression, or {@code UNLICENSED}. */
public record NpmPackage(String name, String version, String license) {

    /** What it holds beside the archive's own files: its manifest, and a typed module for each catalogue. */
    public SortedMap<String, String> filesFor(List<CatalogueContract> catalogues) {
        if (name.length() > 214 || !name.matches("(@[a-z0-9~-][a-z0-9._~-]*/)?[a-z0-9~-][a-z0-9._~-]*")) {
            throw new MisuseException(
                    "npm would refuse the name \"%s\". Set npmName to one in lower case, such as @acme/contracts."
                            .formatted(Diagnostic.oneLine(name)));
        }
        SortedMap<String, String> files = new TreeMap<>();
        ObjectNode manifest = Json.object()
                .put("name", name)
                .put("version", version)
                .put("description", "MCP tool schemas, with TypeScript types")
                .put("license", license)
                .put("type", "module");
        ObjectNode exports = manifest.putObject("exports");
        for (CatalogueContract catalogue : catalogues) {
            String module = catalogue.name() + "/module";
            exports.putObject("./" + catalogue.name())
                    .put("types", "./" + module + ".d.ts")
                    .put("default", "./" + module + ".js");
            files.put(module + ".d.ts", TypeScript.declarations(catalogue));
            files.put(module + ".js", module(catalogue));
        }
        exports.put("./*.json", "./*.json");
        files.put("package.json", JsonText.of(manifest));
        return files;
    }

    private static String module(CatalogueContract catalogue) {
        ObjectNode tools = Json.object();
        catalogue
                .tools()
                .forEach(
                        tool -> Archive.schemasOf(catalogue, tool).forEach(tools.withObjectProperty(tool.name())::set));
        return "export const tools = " + JsonText.of(tools).strip() + ";\n";
    }
}

package dev.chartermcp.codegen.init;

import static java.util.Map.entry;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.text.Markdown;
import dev.chartermcp.codegen.text.TextFiles;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Everything in a new project but its contracts. Of the description's own words, the POM, the configuration and the
 * workflow have none, since Maven, Spring and GitHub would expand what they found in them.
 *
 * @param tool the name of the {@link SampleTool}
 */
public record Project(ProjectPackage javaPackage, CatalogueContract catalogue, String tool) {
    /** Writes the files into {@code folder}. */
    public void writeTo(Path folder) throws IOException {
        String main = "src/main/java/" + javaPackage.path() + "/";
        String test = "src/test/java/" + javaPackage.path() + "/";
        Map<String, String> templates = Map.ofEntries(
                entry("pom.xml", "pom.xml"),
                entry("README.md", "README.md"),
                entry(".gitignore", "gitignore"),
                entry(".github/workflows/contracts.yml", "workflow.yml"),
                entry(".github/maven-settings.xml", "maven-settings.xml"),
                entry("pacts/" + catalogue.name() + "/pact.yaml", "pact.yaml"),
                entry("src/main/resources/application.yaml", "application.yaml"),
                entry(main + "Application.java", "Application.java"),
                entry(main + "Greeter.java", "Greeter.java"),
                entry(main + "GreetHandler.java", "GreetHandler.java"),
                entry(test + "ToolsTest.java", "ToolsTest.java"),
                entry(test + "PactTest.java", "PactTest.java"));
        Map<String, Object> values = values();
        for (Map.Entry<String, String> file : templates.entrySet()) {
            TextFiles.writeIfChanged(folder.resolve(file.getKey()), Templates.render(file.getValue(), values));
        }
    }

    private Map<String, Object> values() throws IOException {
        Catalogue manifest = catalogue.manifest();
        BackendContract backend = manifest.backend();
        Map<String, Object> values = new HashMap<>();
        values.put("versions", Templates.versions());
        values.put("package", javaPackage.name());
        values.put("name", manifest.name());
        values.put("title", Markdown.text(manifest.title()));
        values.put("port", manifest.port());
        values.put("urlSetting", backend.urlSetting());
        values.put("credentialSetting", backend.credentialSetting());
        values.put("authHeaderSetting", backend.authHeaderSetting());
        values.put("settingPrefix", Catalogue.settingPrefix(manifest.name()));
        values.put("api", new Packages(javaPackage.name()).api(catalogue));
        values.put("tool", tool);
        values.put("Tool", Names.type(tool));
        values.put(
                "bound",
                SampleCall.in(catalogue).stream()
                        .map(call -> call.values(catalogue))
                        .toList());
        return values;
    }
}

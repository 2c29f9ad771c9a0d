package dev.chartermcp.codegen.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/** The environment variables that a catalogue takes for itself, and those that the server has already. */
public final class SettingNames {
    /** Starts the name of a setting that each catalogue has. */
    public static final String ANY_CATALOGUE = "<NAME>_";

    private static final List<String> DOCUMENTED = documented();

    private SettingNames() {}

    /** Those of its backend, and those named after it. A name occurs twice if it would have two meanings. */
    public static List<String> of(Catalogue manifest) {
        // Over stdio the caller is named by a key or by an id, never both.
        String unread = ANY_CATALOGUE + (manifest.backend().keys() == null ? "API_KEY" : "USER_ID");
        String prefix = CatalogueContract.settingPrefix(manifest.name());
        return Stream.concat(
                        CatalogueContract.settingsOf(manifest).stream(),
                        DOCUMENTED.stream()
                                .filter(name -> name.startsWith(ANY_CATALOGUE) && !name.equals(unread))
                                .map(name -> name.replace(ANY_CATALOGUE, prefix)))
                .toList();
    }

    public static boolean isTheServers(String name) {
        return DOCUMENTED.contains(name);
    }

    private static List<String> documented() {
        try {
            String text = Resources.toString(
                    Resources.getResource(SettingNames.class, "/META-INF/charter/settings.yaml"), UTF_8);
            JsonNode file = Json.MAPPER.valueToTree(new Yaml().load(text));
            return file.path("sections")
                    .valueStream()
                    .flatMap(JsonNode::valueStream)
                    .map(setting -> setting.path(0).asString())
                    .distinct()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

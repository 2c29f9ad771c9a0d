package dev.chartermcp.boot.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.Setting;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.CatalogueIndex;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;

/** Those of a server's variables that it would need in order to serve one catalogue over stdio. */
final class StdioVariables {
    private static final Pattern ONLY_OVER_HTTP = Pattern.compile(
            "charter\\.(standalone\\.(port|host|metrics-token)|(jwt|connection|oauth|rate-limit)\\..*|cors-origins|allowed-hosts|trusted-proxies|allow-dev-key)");

    private static final Pattern LISTED_NAME = Pattern.compile("(?m)^\\| `([A-Z][A-Z0-9_]*)` \\|");

    private StdioVariables() {}

    /** It blocks. */
    static Map<String, String> of(Map<String, String> given, Settings settings, CatalogueSettings catalogue)
            throws IOException {
        String prefix = Catalogue.settingPrefix(catalogue.name());
        Set<String> wanted = wanted(settings, catalogue);
        Map<String, String> carried = new TreeMap<>();
        // A catalogue may call this one anything, so its name need not show that it is a secret.
        String credential = catalogue.contract().backend().credentialSetting();
        given.forEach((name, value) -> {
            if (wanted.contains(name) && !value.isBlank()) {
                carried.put(name, name.equals(credential) ? CarriedValues.blank(name) : CarriedValues.of(name, value));
            }
        });
        carried.put("MCP_TRANSPORT", "stdio");
        carried.put("CATALOGUE", catalogue.name());
        carried.computeIfPresent(
                "DATA_DIR",
                (name, value) -> settings.store().dataDir().toAbsolutePath().toString());
        if (catalogue.remote() != null && catalogue.needsKeyOverStdio()) {
            carried.put(prefix + "API_KEY", CarriedValues.blank("key"));
        } else if (catalogue.remote() != null) {
            carried.putIfAbsent(prefix + "USER_ID", DevKey.USER);
        }
        return carried;
    }

    /** The page of settings also knows those of handlers and embedded backends, which the runtime does not. */
    private static Set<String> wanted(Settings settings, CatalogueSettings catalogue) throws IOException {
        Set<String> wanted = new HashSet<>();
        var page = new ClassPathResource(CatalogueIndex.SETTINGS);
        if (page.exists()) {
            LISTED_NAME.matcher(page.getContentAsString(UTF_8)).results().forEach(row -> wanted.add(row.group(1)));
        }
        for (Setting setting : Setting.general()) {
            if (ONLY_OVER_HTTP.matcher(setting.property()).matches()) {
                setting.variables().forEach(wanted::remove);
            } else {
                wanted.addAll(setting.variables());
            }
        }
        settings.catalogues()
                .forEach(other -> Setting.of(other.contract())
                        .forEach(setting -> setting.variables().forEach(wanted::remove)));
        Setting.of(catalogue.contract()).forEach(setting -> wanted.addAll(setting.variables()));
        return wanted;
    }
}

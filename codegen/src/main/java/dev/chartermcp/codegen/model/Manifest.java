package dev.chartermcp.codegen.model;

import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A catalogue.yaml, with its defaults filled in. {@link Catalogue} says what each part means. */
public record Manifest(
        String name,
        String title,
        String version,
        String instructions,
        int order,
        int port,
        List<String> endpoints,
        List<String> modes,
        List<String> legacyRouteModes,
        Backend backend,
        Catalogue.Defaults defaults,
        List<Catalogue.Toolset> toolsets) {

    public record Backend(
            String urlSetting,
            String credentialSetting,
            String authHeaderSetting,
            @Nullable String healthOperation,
            BackendContract.@Nullable Keys keys) {
        public List<String> settings() {
            return List.of(urlSetting, credentialSetting, authHeaderSetting);
        }
    }

    /** The modes that get a listing each. */
    public List<String> listedModes() {
        return modes.isEmpty() ? List.of(Catalogue.NO_MODE) : modes;
    }

    public List<String> toolsetNames() {
        return toolsets.stream().map(Catalogue.Toolset::name).toList();
    }
}

package dev.chartermcp.core.settings;

import dev.chartermcp.core.catalogue.ClassPathCatalogues;
import dev.chartermcp.common.Variables;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one catalogue is served.
 *
 * @param remote absent if its backend is embedded
 * @param serviceKey the credential with which a trusted client may name any tenant
 * @param allowedUsers the users of an identity provider who are admitted without asking the backend
 * @param tools what is both listed and callable
 * @param permitted those, and the tools that are merely not enabled, which a task may use to follow its work
 */
public record CatalogueSettings(
        Catalogue contract,
        String mode,
        @Nullable RemoteBackend remote,
        Duration backendTimeout,
        @Nullable Secret serviceKey,
        boolean devKeyAllowed,
        Set<String> allowedUsers,
        List<Tool> tools,
        List<Tool> permitted,
        AllowedOrigins origins,
        LimitSettings limits) {

    /** Under the deadline of a tool call, so that a hung backend is named as the cause. */
    private static final int MAX_BACKEND_TIMEOUT_MILLIS = 45_000;

    private static final String MODE = "PLATFORM_MODE";

    /** For a catalogue that is to be served. Empty if its backend's settings are wrong. */
    static Optional<CatalogueSettings> read(Variables variables, Catalogue contract, boolean embedded) {
        ToolSelection.checkOwnNames(variables, contract);
        RemoteBackend remote = embedded ? null : RemoteBackend.read(variables, contract);
        String mode = contract.modes().isEmpty() ? Catalogue.NO_MODE : modeOf(variables, contract);
        boolean devKeyAllowed = (variables.flag("ALLOW_DEV_KEY") || embedded)
                && !variables.production()
                && variables.text("PUBLIC_URL").isEmpty();
        var settings = new CatalogueSettings(
                contract,
                mode,
                remote,
                Duration.ofMillis(variables.integer(
                        "BACKEND_TIMEOUT", MAX_BACKEND_TIMEOUT_MILLIS, 100, MAX_BACKEND_TIMEOUT_MILLIS)),
                contract.backend().keys() == null
                        ? null
                        : Secret.read(variables, contract.backend().credentialSetting()),
                devKeyAllowed,
                Set.copyOf(variables.list(ClassPathCatalogues.settingName(contract, "ALLOWED_USERS"))),
                ToolSelection.select(variables, contract, mode),
                ToolSelection.permitted(variables, contract, mode),
                AllowedOrigins.read(variables, contract.defaults()),
                LimitSettings.read(variables, contract.defaults()));
        return embedded || remote != null ? Optional.of(settings) : Optional.empty();
    }

    /** Each catalogue names its modes itself, so its own setting replaces the general one. */
    private static String modeOf(Variables variables, Catalogue contract) {
        String own = ClassPathCatalogues.settingName(contract, MODE);
        return variables.choice(
                variables.text(own).isPresent() ? own : MODE, contract.modes().get(0), contract.modes());
    }

    /** What start-up says of it, such as {@code 53 tools, platform mode license}. */
    public String summary() {
        return tools.size() + " tools" + (contract.modes().isEmpty() ? "" : ", platform mode " + mode);
    }

    public String name() {
        return contract.name();
    }
}

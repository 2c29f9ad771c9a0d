package dev.chartermcp.core.settings;

import dev.chartermcp.spi.contract.BackendApi;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * How one catalogue is served.
 *
 * @param remote absent if its backend is embedded
 * @param serviceKey the credential with which a trusted client may name any tenant
 * @param allowedUsers the users of an identity provider who are admitted without asking the backend
 * @param localClaims those of the caller on stdio and of the local user
 * @param tools what a client can both find and call
 * @param permitted those, and the tools that are merely not enabled, which a task may use to follow its work
 * @param listing how clients find the tools
 */
public record CatalogueSettings(
        Catalogue contract,
        String mode,
        @Nullable RemoteBackend remote,
        Duration backendTimeout,
        @Nullable Secret serviceKey,
        boolean devKeyAllowed,
        Set<String> allowedUsers,
        Map<String, Set<String>> localClaims,
        ClaimsByUser userClaims,
        List<Tool> tools,
        List<Tool> permitted,
        Catalogue.Listing listing,
        AllowedOrigins origins,
        LimitSettings limits) {

    /** For a catalogue that is to be served. Empty if its backend's settings are wrong. */
    static Optional<CatalogueSettings> read(SettingsReader reader, Catalogue whole, boolean embedded) {
        ToolSelection.checkOwnNames(reader, whole);
        Catalogue contract = throughChosenApi(reader, whole);
        RemoteBackend remote = embedded ? null : RemoteBackend.read(reader, contract);
        if (embedded) {
            new ActAsReader(reader, contract).checkEmbedded();
        }
        CharterProperties given = reader.properties();
        CharterProperties.Catalogue own = given.of(contract.name());
        String mode = contract.modes().isEmpty()
                ? Catalogue.NO_MODE
                : reader.choice(Setting.prefixOf(contract) + "platform-mode", own.platformMode(), contract.modes());
        var settings = new CatalogueSettings(
                contract,
                mode,
                remote,
                given.backendTimeout(),
                contract.backend().issuesKeys() && contract.hasOrganizations() ? own.token() : null,
                (given.allowDevKey() || embedded) && !given.inProduction() && given.publicUrl() == null,
                Set.copyOf(own.allowedUsers()),
                GivenClaims.parse(given.localClaims(), problem -> reader.problem("LOCAL_CLAIMS " + problem)),
                ClaimsByUser.read(reader, contract),
                CredentialArguments.leftOutOf(ToolSelection.select(given, contract, mode), remote),
                CredentialArguments.leftOutOf(ToolSelection.permitted(given, contract, mode), remote),
                ObjectUtils.firstNonNull(own.toolListing(), given.toolListing(), contract.listing()),
                AllowedOrigins.read(reader, contract.defaults()),
                LimitSettings.of(given.rateLimit(), contract.defaults()));
        return embedded || remote != null ? Optional.of(settings) : Optional.empty();
    }

    private static Catalogue throughChosenApi(SettingsReader reader, Catalogue whole) {
        return whole.apis().isEmpty()
                ? whole
                : whole.through(reader.choice(
                        Setting.prefixOf(whole) + "api",
                        reader.properties().of(whole.name()).api(),
                        whole.apis().stream().map(BackendApi::name).toList()));
    }

    /** The toolsets that could be served, and of which no tool is. */
    public List<String> toolsetsThatAreOff() {
        return contract.tools().stream()
                .filter(tool -> tool.listings().containsKey(mode))
                .map(Tool::toolset)
                .distinct()
                .filter(toolset ->
                        tools.stream().noneMatch(tool -> tool.toolset().equals(toolset)))
                .toList();
    }

    /** What start-up says of it, such as {@code 53 tools, platform mode license}. */
    public String summary() {
        long restricted =
                tools.stream().filter(tool -> !tool.requires().isEmpty()).count();
        return tools.size()
                + (tools.size() == 1 ? " tool" : " tools")
                + (restricted == 0 ? "" : ", " + restricted + " by role")
                + (listing == Catalogue.Listing.SEARCH ? ", found by search" : "")
                + (contract.modes().isEmpty() ? "" : ", platform mode " + mode)
                + (actAs() instanceof ActAs.Service ? "" : ", acting as each user");
    }

    public ActAs actAs() {
        return remote == null ? new ActAs.Service() : remote.actAs();
    }

    /** Whether the backend issues clients' keys, and is asked with the server's credential whose one is. */
    public boolean backendChecksKeys() {
        return contract.backend().issuesKeys() && !actAs().usesUsersCredential();
    }

    /** Whether the caller over stdio is named by a key, where otherwise a user's id is enough. */
    public boolean needsKeyOverStdio() {
        return contract.needsKeyOverStdio() || actAs() instanceof ActAs.OwnKey;
    }

    public String name() {
        return contract.name();
    }
}

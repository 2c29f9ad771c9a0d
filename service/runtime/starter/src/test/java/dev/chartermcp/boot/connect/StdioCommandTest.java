package dev.chartermcp.boot.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.CharterProperties;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Setting;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import tools.jackson.databind.JsonNode;

class StdioCommandTest {
    private static final Settings SETTINGS = new Launch(
                    TestServer.Application.class, Map.of("DATA_DIR", "data"), Map.of())
            .settings(Set.of("desk", "notes"));
    private static final CatalogueSettings NOTES = SETTINGS.catalogues().stream()
            .filter(one -> one.name().equals("notes"))
            .findFirst()
            .orElseThrow();

    @Test
    void itCarriesTheSettingsOfItsCatalogueAndNothingElse() throws IOException {
        Map<String, String> given = Map.of(
                "NOTES_TOOLS_DISABLED",
                "save_note",
                "DESK_TOOLS_DISABLED",
                "get_agent",
                "READ_ONLY",
                "true",
                "DATA_DIR",
                "data",
                "PORT",
                "1",
                "JWT_SECRET",
                "s",
                "ANOTHER_PROGRAMS",
                "x");

        assertThat(StdioCommand.of(new Invocation(List.of(), given), SETTINGS, NOTES)
                        .env())
                .containsOnly(
                        entry("NOTES_TOOLS_DISABLED", "save_note"),
                        entry("READ_ONLY", "true"),
                        entry("DATA_DIR", Path.of("data").toAbsolutePath().toString()),
                        entry("CATALOGUE", "notes"),
                        entry("MCP_TRANSPORT", "stdio"));
    }

    @Test
    void noSettingThatIsASecretIsCarried() throws IOException {
        Set<String> secret = Stream.of(CharterProperties.class.getNestMembers())
                .filter(Class::isRecord)
                .flatMap(group -> Stream.of(group.getRecordComponents()))
                .filter(component -> component.getGenericType().getTypeName().contains(Secret.class.getName()))
                .map(component -> DataObjectPropertyName.toDashedForm(component.getName()))
                .collect(Collectors.toSet());
        List<Setting> settings = Stream.concat(Setting.general().stream(), Setting.of(NOTES.contract()).stream())
                .filter(setting -> secret.contains(StringUtils.substringAfterLast(setting.property(), '.')))
                .toList();
        var invocation = new Invocation(
                settings.stream()
                        .map(setting -> "--" + setting.property() + "=hunter2")
                        .toList(),
                settings.stream()
                        .flatMap(setting -> setting.variables().stream())
                        .collect(Collectors.toMap(name -> name, name -> "hunter2")));

        StdioCommand command = StdioCommand.of(invocation, SETTINGS, NOTES);

        assertThat(Stream.concat(command.args().stream(), command.env().values().stream()))
                .contains("<your REDIS_URL>", "--charter.catalogues.notes.token=<your charter.catalogues.notes.token>")
                .filteredOn(value -> value.contains("hunter2"))
                .isEmpty();
    }

    @Test
    void norIsACredentialThatItsCatalogueHasGivenAnyName() throws IOException {
        JsonNode renamed = Json.MAPPER.valueToTree(NOTES.contract());
        renamed.withObjectProperty("backend").put("credentialSetting", "NOTES_PAT");
        Map<String, String> given = Map.of("NOTES_URL", "http://127.0.0.1:1", "NOTES_PAT", "hunter2");
        Settings settings = new Launch(TestServer.Application.class, given, Map.of())
                .serving(TestServer.Application.class, List.of(Json.MAPPER.treeToValue(renamed, Catalogue.class)))
                .settings(Set.of());

        assertThat(StdioCommand.of(
                                new Invocation(List.of(), given),
                                settings,
                                settings.catalogues().get(0))
                        .env())
                .contains(entry("NOTES_URL", "http://127.0.0.1:1"), entry("NOTES_PAT", "<your NOTES_PAT>"));
    }

    @ParameterizedTest
    @CsvSource({
        "PETS_CREDENTIAL_FILE, true",
        "LLM_API_KEY, true",
        "-Djavax.net.ssl.trustStorePassword, true",
        "PETS_OAUTH_TOKEN_URL, false",
        "PETS_TLS_KEY_FILE, false",
        "KEYCLOAK_TOOLS_ENABLED, false",
        "PETS_AUTH_HEADER, false"
    })
    void aSecretIsToldByItsName(String name, boolean secret) {
        assertThat(CarriedValues.hasBlank(CarriedValues.of(name, "value"))).isEqualTo(secret);
    }

    @Test
    void aSourceBecomesAbsoluteAndANameThatIsAlsoAFolderDoesNot() throws IOException {
        String folder = Path.of("").toAbsolutePath().toFile().list()[0];

        assertThat(argumentsFor("serve", "--name", folder, folder))
                .endsWith(
                        "serve",
                        "--name",
                        folder,
                        Path.of(folder).toAbsolutePath().toString());
    }

    @Test
    void whatAUrlMayHideIsLeftToFillIn() throws IOException {
        assertThat(argumentsFor(
                        "serve",
                        "https://ann:hunter2@api.example/spec?token=hunter2",
                        "--url=https://hunter2@api.example/v1"))
                .endsWith(
                        "https://<your user:password>@api.example/spec?<your query>",
                        "--url=https://<your user:password>@api.example/v1");
    }

    private static List<String> argumentsFor(String... arguments) throws IOException {
        return StdioCommand.of(new Invocation(List.of(arguments), Map.of()), SETTINGS, NOTES)
                .args();
    }
}

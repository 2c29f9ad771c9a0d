package dev.chartermcp.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.codegen.commands.ImportCommand;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.testing.FakeBackend;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class ActAsSettingsTest {

    private static final String NOWHERE = "http://127.0.0.1:9";

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            NODE_ENV=production | With service, every user acts as the owner of FORGE_TOKEN. With header:<Name>, own-key, exchange or connect
            FORGE_ACT_AS=user | it must be service, header:<Name>, own-key, exchange or connect
            FORGE_ACT_AS=header | it must be service
            FORGE_ACT_AS=header:A B | it must be service
            FORGE_ACT_AS=header:authorization | has another job
            FORGE_ACT_AS=header:Host | has another job
            FORGE_ACT_AS=header:Content_Length | has another job
            FORGE_ACT_AS=header:X-Request-Id | has another job
            FORGE_ACT_AS=header:X-Key,FORGE_AUTH_HEADER=x-key | a credential that is set
            FORGE_ACT_AS=header:Api-Key,FORGE_CREDENTIAL_SUDO=root | a credential that is set
            FORGE_ACT_AS=exchange | OAUTH_ISSUER is missing
            FORGE_ACT_AS=exchange,OAUTH_ISSUER=http://127.0.0.1:9 | FORGE_OAUTH_AUDIENCE is missing
            FORGE_OAUTH_AUDIENCE=forge | FORGE_ACT_AS is missing
            FORGE_ACT_AS=connect | /oauth/connect/forge/callback
            FORGE_ACT_AS=connect,FORGE_OAUTH_AUTHORIZE_URL=http://127.0.0.1:9/a?b=c d | not percent-encoded
            FORGE_ACT_AS=connect,NODE_ENV=production | CONNECTION_SECRET is missing
            FORGE_ACT_AS=connect,CONNECTION_SECRET=short | at least 32 characters
            FORGE_ACT_AS=own-key | FORGE_KEY_CHECK is missing
            FORGE_KEY_CHECK=getUser | FORGE_ACT_AS is missing
            FORGE_ACT_AS=own-key,FORGE_KEY_CHECK=getUsr | Did you mean "getUser"
            FORGE_ACT_AS=own-key,FORGE_KEY_CHECK=createThing | may change something
            FORGE_ACT_AS=own-key,FORGE_KEY_CHECK=listThings | needs "SUDO"
            FORGE_ACT_AS=own-key,FORGE_KEY_CHECK=getUser,FORGE_KEY_SCHEME=other | schemes are [
            """)
    void aMistakeStopsTheStart(String settings, String words) {
        assertThatThrownBy(() -> actAs(Forge.in(folder, NOWHERE), settings.split(",")))
                .isInstanceOf(InvalidSettingsException.class)
                .hasMessageContaining(words);
    }

    @Test
    void anImportMustChooseInProductionAndACatalogueWithoutTheKeyNeedNot() throws IOException {
        SourceServer.Options imported = imported(NOWHERE);
        assertThat(actAs(imported)).isEqualTo(new ActAs.Service());
        assertThatThrownBy(() -> actAs(imported, "NODE_ENV=production"))
                .hasMessageContaining("FORGE_ACT_AS is missing");
        assertThat(actAs(imported, "NODE_ENV=production", "FORGE_ACT_AS=Service"))
                .isEqualTo(new ActAs.Service());

        rewrite("");
        assertThat(actAs(imported, "NODE_ENV=production")).isEqualTo(new ActAs.Service());
    }

    @Test
    void lintKnowsTheFieldThatNamesTheUser() throws IOException {
        imported(NOWHERE);

        rewrite("actAs: own-key\n  ownKey: {check: getUser, user: /logn}");
        assertThat(Lint.of(folder.resolve("contracts")).report()).contains("Did you mean \"login\"");
        Files.writeString(manifest(), Files.readString(manifest()).replace("/logn", "/teams"));
        assertThat(Lint.of(folder.resolve("contracts")).report()).contains("names no user");
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            FORGE_KEY_USER=login | token anns-key | /user Bearer anns-key
            FORGE_KEY_SCHEME=key | anns-key | /user token anns-key
            FORGE_KEY_SCHEME=key | token anns-key | /user token anns-key
            FORGE_KEY_SCHEME=login | ann:anns-key | /user Basic YW5uOmFubnMta2V5
            FORGE_KEY_SCHEME=SUDO | anns-key | /user?api_key=anns-key null
            FORGE_AUTH_HEADER=Authorization | key anns-key | /user key anns-key
            """)
    void anOwnKeyGoesAsTheSchemeSaysAndNoneOfTheOperatorsDoes(String setting, String key, String sent)
            throws IOException {
        try (var api = new FakeBackend();
                var served = new ServedSource(
                        Forge.in(folder, api.url()),
                        folder.resolve("data"),
                        "FORGE_ACT_AS=OWN_KEY",
                        "FORGE_KEY_CHECK=get_user",
                        "FORGE_TOKEN=operator",
                        "FORGE_CREDENTIAL_KEY=operator",
                        "FORGE_CREDENTIAL_SUDO=operator",
                        setting)) {
            api.answers((request, response) -> FakeBackend.reply(
                            shown(request).equals(sent) ? 200 : 401, "{\"login\": \"%s\"}".formatted(shown(request)))
                    .answer(request, response));

            String echo =
                    served.client().as(key).call("get_user", "{}").result().toString();

            assertThat(echo).contains("[secret]").doesNotContain("anns-key", "YW5u");
            assertThat(api.calls())
                    .map(ActAsSettingsTest::shown)
                    .endsWith(sent, sent)
                    .hasSize(3);
        }
    }

    @Test
    void aReloadCannotChangeHowItActs() throws IOException {
        try (var api = new FakeBackend()) {
            SourceServer.Options imported = imported(api.url());
            rewrite("actAs: \"header:Sudo\"");
            try (var served = new ServedSource(imported, folder.resolve("data"), "NODE_ENV=production")) {
                for (String mode : new String[] {"service", "\"header:Other\""}) {
                    rewrite("actAs: " + mode);
                    served.source.reload();
                }
                Forge.userOf(served, "ann").call("get_user", "{}").result();

                assertThat(served.said).hasSize(2).allMatch(line -> line.contains("takes a restart"));
                assertThat(api.calls()).map(call -> call.headers().get("Sudo")).containsExactly("ann");
            }
        }
    }

    private static String shown(FakeBackend.Request request) {
        return request.target() + " " + request.headers().get("Authorization");
    }

    private ActAs actAs(SourceServer.Options options, String... settings) throws IOException {
        try (var source = ServedSource.prepare(options, folder.resolve("data"), line -> {}, settings)) {
            return source.settings().catalogues().get(0).actAs();
        }
    }

    private SourceServer.Options imported(String url) throws IOException {
        String contracts = folder.resolve("contracts").toString();
        int exit = new CommandLine(new ImportCommand())
                .setOut(new PrintWriter(Writer.nullWriter()))
                .execute(Forge.in(folder, url).source(), "--name", "forge", "--out", contracts);
        assertThat(exit).isZero();
        return new SourceServer.Options(manifest().getParent().toString(), null, url);
    }

    private void rewrite(String line) throws IOException {
        assertThat(Files.readString(manifest())).contains("actAs: ");
        Files.writeString(manifest(), Files.readString(manifest()).replaceFirst("actAs: .*", line));
    }

    private Path manifest() {
        return folder.resolve("contracts/forge/catalogue.yaml");
    }
}

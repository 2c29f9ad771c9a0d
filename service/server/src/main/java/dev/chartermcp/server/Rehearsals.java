package dev.chartermcp.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.boot.connect.NpmLauncher;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.FileSystemUtils;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;

/** Starts an unpacked jar against a canned backend on loopback, to learn which classes it loads. */
record Rehearsals(ChildJvm java, Path options, Path jar) {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Pattern LISTENING = Pattern.compile("listening on port (\\d+)");

    /** It passes for a key's owner and for an agent. */
    private static final String REPLY = """
            {"organizationId": "o", "userId": "u", "scopeType": "user", "id": "a", "name": "A"}""";

    private static final List<String> MESSAGES = """
            {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"rehearsal","version":"1"}}}
            {"jsonrpc":"2.0","id":2,"method":"tools/list"}
            {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"get_agent","arguments":{"agentId":"a"}}}
            """.lines().toList();

    /** The lines of a class list. */
    List<String> classesLoaded(boolean withServe) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory(java.folder(), "rehearsal");
        DisposableServer backend = HttpServer.create()
                .host(LOOPBACK)
                .handle((request, response) ->
                        response.header("Content-Type", "application/json").sendString(Mono.just(REPLY)))
                .bindNow();
        try {
            String url = "http://%s:%d".formatted(LOOPBACK, backend.port());
            List<String> lines = new ArrayList<>(Files.readAllLines(builtOverHttp(url, scratch)));
            if (withServe) {
                lines.addAll(Files.readAllLines(servedOverStdio(url, scratch)));
            }
            return lines.stream()
                    // Java 17 crashes on the classes that it makes for these, if an agent or Flight Recorder is on.
                    .filter(line -> !line.contains("[SPECIES_RESOLVE]"))
                    // The two runs number their classes differently, and the numbers are optional.
                    .map(line -> line.replaceFirst(" id: \\d+$", ""))
                    .distinct()
                    .toList();
        } finally {
            backend.disposeNow();
            FileSystemUtils.deleteRecursively(scratch);
        }
    }

    private Path builtOverHttp(String backend, Path scratch) throws IOException, InterruptedException {
        Path list = scratch.resolve("built.txt");
        Process server = start(
                list, Map.of("BACKEND_URL", backend, "MCP_API_KEY", "rehearsal", "MCP_HOST", LOOPBACK, "PORT", "0"));
        try {
            HttpClient client = HttpClient.newConnection()
                    .host(LOOPBACK)
                    .port(portIn(server.inputReader()))
                    .headers(headers -> headers.set("Content-Type", "application/json")
                            .set("Authorization", "Bearer ign_rehearsal"));
            for (String message : MESSAGES) {
                String reply = client.post()
                        .uri("/mcp")
                        .send(ByteBufFlux.fromString(Mono.just(message)))
                        .responseContent()
                        .aggregate()
                        .asString()
                        .block(Duration.ofMinutes(1));
                requireResults(1, reply);
            }
        } finally {
            server.destroy();
            server.waitFor();
        }
        return list;
    }

    private Path servedOverStdio(String backend, Path scratch) throws IOException, InterruptedException {
        Path list = scratch.resolve("served.txt");
        Path description = Files.write(
                scratch.resolve("agents.yaml"),
                new ClassPathResource("rehearsal.yaml", getClass()).getContentAsByteArray());
        Process server = start(list, Map.of(), "serve", description.toString(), "--url", backend, "--stdio");
        server.getOutputStream().write((String.join("\n", MESSAGES) + "\n").getBytes(UTF_8));
        requireResults(MESSAGES.size(), ChildJvm.finish(server));
        return list;
    }

    private Process start(Path list, Map<String, String> settings, String... command) throws IOException {
        Map<String, String> variables = new HashMap<>(settings);
        variables.put("DATA_DIR", list.resolveSibling("data").toString());
        List<String> arguments = new ArrayList<>(List.of(
                "@" + options,
                "-XX:TieredStopAtLevel=1",
                "-XX:DumpLoadedClassList=" + list,
                NpmLauncher.flagToFollowThisProcess(),
                "-jar",
                jar.toString()));
        arguments.addAll(List.of(command));
        return java.start(variables, arguments);
    }

    private static void requireResults(int count, @Nullable String output) throws IOException {
        if (StringUtils.countMatches(output, "\"result\":{") < count) {
            throw new IOException("The unpacked server gave no result: " + output);
        }
    }

    private static int portIn(BufferedReader output) throws IOException {
        var earlier = new StringBuilder();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            Matcher listening = LISTENING.matcher(line);
            if (listening.find()) {
                return Integer.parseInt(listening.group(1));
            }
            earlier.append('\n').append(line);
        }
        throw new IOException("The unpacked server did not start:" + earlier);
    }
}

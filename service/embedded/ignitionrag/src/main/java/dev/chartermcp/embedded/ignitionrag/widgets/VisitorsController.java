package dev.chartermcp.embedded.ignitionrag.widgets;

import dev.chartermcp.api.ignitionrag.model.Widget;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Bodies;
import dev.chartermcp.embedded.ignitionrag.stored.Stored;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.CrossOrigin;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** What a web page calls with a widget's key. Any origin passes the preflight; each request then checks its own. */
@CrossOrigin
@RestController
@RequestMapping("/hooks/widgets/{publicKey}")
final class VisitorsController {
    record Appearance(
            String name,
            @Nullable String welcomeMessage,
            @Nullable String primaryColor) {}

    private final WidgetStore widgets;
    private final WidgetChat chat;

    VisitorsController(WidgetStore widgets, WidgetChat chat) {
        this.widgets = widgets;
        this.chat = chat;
    }

    @GetMapping
    Mono<Appearance> appearance(
            @PathVariable String publicKey, @RequestHeader(name = "Origin", required = false) @Nullable String origin) {
        return Blocking.call(() -> {
            Widget widget = admitted(publicKey, origin).value();
            return new Appearance(widget.getName(), widget.getWelcomeMessage(), widget.getPrimaryColor());
        });
    }

    @PostMapping("/chat")
    Mono<WidgetChat.Reply> ask(
            @PathVariable String publicKey,
            @RequestHeader(name = "Origin", required = false) @Nullable String origin,
            ServerHttpRequest request) {
        return Blocking.call(() -> admitted(publicKey, origin))
                .flatMap(widget -> Bodies.object(request).flatMap(body -> Blocking.call(() -> answer(widget, body))));
    }

    private WidgetChat.Reply answer(Stored<Widget> widget, ObjectNode body) {
        String sessionId = body.hasNonNull("sessionId") ? body.get("sessionId").asString("") : null;
        return chat.ask(widget, body.path("query").stringValue(""), sessionId);
    }

    private Stored<Widget> admitted(String publicKey, @Nullable String origin) {
        Stored<Widget> widget = widgets.activeWithKey(publicKey);
        if (!Origins.allow(widget.value(), origin)) {
            throw new ApiException(403, "FORBIDDEN", "This site is not among the widget's allowedOrigins.");
        }
        return widget;
    }
}

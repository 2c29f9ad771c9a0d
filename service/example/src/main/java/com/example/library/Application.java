package com.example.library;

import dev.chartermcp.boot.CharterApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Application {
    public static void main(String[] args) {
        CharterApplication.run(Application.class, args);
    }
}

#pragma once
typedef struct {
    float speed;
} Hero;
TW_COMPONENT(Hero, speed);

<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="wide" tilewidth="16" tileheight="12" tilecount="6" columns="3">
 <image source="../art/wide.png" width="48" height="24"/>
</tileset>

<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="10" tileheight="18" tilecount="2" columns="0">
 <tileoffset x="-2" y="3"/>
 <tile id="0">
  <image width="10" height="18" source="../art/tall.png"/>
 </tile>
 <tile id="3">
  <image width="7" height="5" source="../art/small.png"/>
 </tile>
</tileset>

<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sheet" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="6" columns="3" objectalignment="right">
 <properties>
  <property name="author" value="nobody"/>
 </properties>
 <image source="../art/sheet.png" trans="ff00ff" width="33" height="20"/>
 <tile id="1" type="Wall">
  <properties>
   <property name="friction" type="float" value="0.25"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="4" width="8" height="4"/>
   <object id="2" x="1" y="2">
    <polygon points="0,0 6.5,-2 6,2"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <animation>
   <frame tileid="2" duration="100"/>
   <frame tileid="4" duration="250"/>
  </animation>
 </tile>
</tileset>

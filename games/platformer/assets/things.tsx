<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="128" tileheight="128" tilecount="18" columns="6">
 <image source="things.png" width="768" height="384"/>
 <tile id="0" type="coin">
  <animation>
   <frame tileid="0" duration="100"/>
   <frame tileid="1" duration="100"/>
   <frame tileid="2" duration="100"/>
   <frame tileid="3" duration="100"/>
   <frame tileid="2" duration="100"/>
   <frame tileid="1" duration="100"/>
  </animation>
 </tile>
 <tile id="4" type="slime">
  <animation>
   <frame tileid="4" duration="260"/>
   <frame tileid="5" duration="260"/>
  </animation>
 </tile>
 <tile id="6" type="bee">
  <animation>
   <frame tileid="6" duration="70"/>
   <frame tileid="7" duration="70"/>
  </animation>
 </tile>
 <tile id="8" type="spring"/>
 <tile id="10" type="flag"/>
 <tile id="13" type="saw"/>
 <tile id="14" type="star"/>
 <tile id="16">
  <animation>
   <frame tileid="16" duration="180"/>
   <frame tileid="17" duration="180"/>
  </animation>
 </tile>
</tileset>
